-- A row for each two words of a Round that differ only in form, spelling or wording (`kind`: form, spelling, meaning).
SELECT game_key, round_id, seat_a, seat_b, word_a, word_b, kind, similarity
FROM pairs
JOIN word_pairs USING (word_a, word_b)
WHERE kind NOTNULL AND NOT crossing
ORDER BY game_key, round_id, seat_a, seat_b

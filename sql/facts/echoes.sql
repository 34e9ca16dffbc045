-- A row for each `echo`: a word that would have been a near-miss with another player's `word` of the Round before.
SELECT DISTINCT game_key, round_id, word_b AS word, word_a AS echo, kind
FROM pairs
JOIN word_pairs USING (word_a, word_b)
WHERE crossing AND kind NOTNULL
ORDER BY ALL

-- Revealed Rounds in which two words differed only in their accents, and (`events`) those with any accented word.
SELECT game_key, rounds_of_words AS count, split_by_accents AS total, accented AS events
FROM fact_counts
JOIN picked USING (game_key)
WHERE (settings ->> 'accents') = 'count' AND rounds_of_words > 0

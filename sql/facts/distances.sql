-- A game's unmatched pairs of words, by `band` of similarity: 0 is under 0.2, 4 is from 0.8, and null is unknown.
SELECT
    game_key,
    CASE WHEN similarity NOTNULL THEN least(4, greatest(0, floor(similarity * 5))) END::TINYINT AS band,
    count(*)::INTEGER AS pairs,
    arg_min(least(word_a, word_b) || ' / ' || greatest(word_a, word_b), (hash(word_a, word_b), word_a)) AS example
FROM pairs
JOIN word_pairs USING (word_a, word_b)
WHERE NOT crossing AND word_a != word_b
GROUP BY ALL
ORDER BY ALL

-- Every two words that were revealed together, by how they were related.
SELECT
    mode,
    part,
    unit,
    sum(COLUMNS(['pairs', 'form', 'spelling', 'meaning', 'crossed']))::BIGINT,
    sum(form + spelling + meaning)::BIGINT AS near_misses,
    sum(crossable)::BIGINT AS rounds,
    sum(least(matched_pairs, pairs))::BIGINT AS matched
FROM split_games
JOIN fact_counts USING (game_key)
WHERE pairs > 0
GROUP BY 1, 2, 3

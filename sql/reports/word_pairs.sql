-- Every two words that were revealed together, by how they were related. `$by` is room_size, venue or neither.
SELECT
    mode,
    CASE WHEN $by = 'room_size' THEN room_size END AS room_size,
    CASE WHEN $by = 'venue' THEN venue END AS venue,
    unit,
    sum(COLUMNS(['pairs', 'form', 'spelling', 'meaning', 'crossed']))::BIGINT,
    sum(form + spelling + meaning)::BIGINT AS near_misses,
    sum(crossable)::BIGINT AS rounds,
    sum(least(matched_pairs, pairs))::BIGINT AS matched
FROM compared_games
JOIN fact_counts USING (game_key)
WHERE pairs > 0
GROUP BY 1, 2, 3, 4

-- Waits for a match (sql/facts/waits.sql), counted for a Kaplan-Meier curve. `$by` is room_size, venue or neither.
SELECT
    mode || CASE WHEN phase = 'final' THEN ':final' ELSE '' END AS mode,
    CASE WHEN $by = 'room_size' THEN room_size END AS room_size,
    CASE WHEN $by = 'venue' THEN venue END AS venue,
    unit,
    rounds AS round,
    sum(waits * matched::INTEGER)::BIGINT AS events,
    sum(waits * (NOT matched)::INTEGER)::BIGINT AS censored
FROM fact_waits
JOIN compared_games USING (game_key)
GROUP BY ALL

-- Waits for a match (sql/facts/waits.sql), counted for a Kaplan-Meier curve.
SELECT
    mode || CASE WHEN phase = 'final' THEN ':final' ELSE '' END AS mode,
    part,
    unit,
    rounds AS round,
    sum(waits * matched::INTEGER)::BIGINT AS events,
    sum(waits * (NOT matched)::INTEGER)::BIGINT AS censored
FROM fact_waits
JOIN split_games USING (game_key)
GROUP BY ALL

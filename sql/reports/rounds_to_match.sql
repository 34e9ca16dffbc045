-- Waits for a match (sql/facts/waits.sql), counted for a Kaplan-Meier curve.
WITH counted AS (
    SELECT
        mode,
        phase = 'final' AS in_final,
        part,
        unit,
        rounds AS round,
        sum(waits * matched::INTEGER)::BIGINT AS events,
        sum(waits * (NOT matched)::INTEGER)::BIGINT AS censored
    FROM fact_waits
    JOIN split_games USING (game_key)
    GROUP BY ALL
)

SELECT * EXCLUDE (in_final) REPLACE (mode || CASE WHEN in_final THEN ':final' ELSE '' END AS mode) FROM counted

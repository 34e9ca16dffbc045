-- A row for each game with a near-miss: its first, and the Rounds from there to the end of that run (facts/runs.sql).
-- Outside a run, `rounds_after` is null. `mode_games` counts the games of that mode, with a near-miss or without.
WITH played AS (
    SELECT game_key, game_id, coalesce(label, day::VARCHAR) AS which, compared_as AS mode, count(*) OVER (PARTITION BY compared_as) AS mode_games
    FROM picked
    WHERE rounds > 0 AND NOT secret
),

earliest AS (
    FROM fact_near_misses
    JOIN played USING (game_key)
    -- What the table ruled to be a match cost nothing.
    ANTI JOIN (FROM fact_runs WHERE matched AND near_miss) USING (game_key, round_id)
    QUALIFY row_number() OVER (PARTITION BY game_key ORDER BY round_id, seat_a, seat_b) = 1
)

SELECT
    mode, mode_games, which, kind, word_a AS word, word_b AS other_word,
    step AS round, steps - step AS rounds_after, run_matched AS matched, game_id
FROM earliest
LEFT JOIN (FROM fact_runs WHERE near_miss) USING (game_key, round_id)
ORDER BY game_key DESC

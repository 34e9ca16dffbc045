-- The mean distance between the players' words in the last ten Rounds before a match, in quick and in long runs.
SELECT
    mode || CASE WHEN phase = 'final' THEN ':final' ELSE '' END AS mode, phase, pace, steps - step AS rounds_before,
    round(avg(distance), 4) AS distance, count(*) AS runs, list(game_key) FILTER ($traced) AS game_keys
FROM picked_runs
JOIN compared_games USING (game_key)
WHERE run_matched AND steps - step <= 10 AND picked_runs.distance NOTNULL
GROUP BY ALL
ORDER BY 1, 2, 3, 4

-- The mean distance between the players' words in the last ten Rounds before a match, in quick and in long runs.
SELECT mode, phase, pace, steps - step AS rounds_before, round(avg(distance), 4) AS distance, count(*) AS runs
FROM picked_runs
WHERE run_matched AND steps - step <= 10 AND picked_runs.distance NOTNULL
GROUP BY ALL
ORDER BY ALL

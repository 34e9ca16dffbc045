-- Rounds by their number within a run, and those of them that matched. The last range has no end.
SELECT
    mode,
    phase,
    CASE WHEN step <= 2 THEN step WHEN step <= 5 THEN 3 WHEN step <= 10 THEN 6 ELSE 11 END AS from_round,
    unit,
    count(*) FILTER (matched) AS matched,
    count(*) AS rounds
FROM picked_runs
GROUP BY ALL

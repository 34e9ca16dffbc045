-- Rounds that followed a close, a far or a crossed one, and those of them that matched.
SELECT
    mode,
    phase,
    CASE WHEN crossed THEN 'crossed' WHEN close THEN 'close' ELSE 'far' END AS after,
    unit,
    count(*) FILTER (next_matched) AS matched,
    count(*) AS rounds
FROM picked_runs
WHERE next_matched NOTNULL AND (crossed OR close NOTNULL)
GROUP BY ALL

-- What the unmatched Rounds of quick and of long runs were like. Each trait is counted where it can be told.
WITH traits AS (
    FROM (SELECT mode, phase, pace, unit, game_key, run, close, crossed, near_miss, dodged FROM picked_runs WHERE NOT matched)
    UNPIVOT (has FOR trait IN (close, crossed, near_miss, dodged))
)

SELECT
    mode,
    phase,
    trait,
    pace,
    unit,
    count(*) FILTER (has) AS rounds,
    count(*) AS out_of,
    count(DISTINCT (game_key, run)) FILTER (has) AS runs_with_it,
    count(DISTINCT (game_key, run)) AS runs
FROM traits
WHERE pace NOTNULL
GROUP BY ALL

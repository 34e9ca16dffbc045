-- How long revealed Rounds ($of = 'round') or finished games ($of = 'game') took, in seconds, on each of two clocks.
-- Only a game that was played in the app has a time at the table.
WITH sampled AS MATERIALIZED (
    SELECT game_key, split_games.mode, part, unit, source = 'played' AND venue IN ('hot_seat', 'room') AS at_a_table,
        clock_ms, outcome NOT IN ('running', 'unfinished') AS finished
    FROM split_games
    JOIN picked USING (game_key)
    WHERE game_key IN (SELECT unnest(arg_min(game_key, hash(game_id), $most)) FROM picked GROUP BY mode)
),

revealed AS (
    SELECT game_key, length_ms, opened_at, closed_at FROM fact_rounds SEMI JOIN sampled USING (game_key) WHERE status = 'revealed'
),

spans AS (
    SELECT game_key, length_ms AS game_ms, date_diff('ms', opened_at, closed_at) AS table_ms FROM revealed WHERE $of = 'round'
    UNION ALL
    SELECT game_key, clock_ms, date_diff('ms', min(opened_at), max(closed_at))
    FROM revealed
    JOIN sampled USING (game_key)
    WHERE $of = 'game' AND finished
    GROUP BY game_key, clock_ms
),

timed AS MATERIALIZED (
    SELECT mode, part, clock, unit, ms / 1000 AS seconds
    FROM spans UNPIVOT (ms FOR clock IN (game_ms AS game, table_ms AS "table"))
    JOIN sampled USING (game_key)
    WHERE clock = 'game' OR at_a_table
),

by_group AS (
    SELECT mode, part, clock, list(seconds) AS group_medians
    FROM (SELECT mode, part, clock, unit, median(seconds) AS seconds FROM timed GROUP BY ALL)
    GROUP BY ALL
)

SELECT mode, part, clock, count, quantiles, group_medians
FROM (SELECT mode, part, clock, count(*) AS count, quantile_cont(seconds, [0.1, 0.25, 0.5, 0.75, 0.9]) AS quantiles FROM timed GROUP BY ALL)
JOIN by_group USING (mode, part, clock)

-- How long each revealed Round took and, in rows without a `round_id`, each finished game: in seconds, on two clocks.
-- Only a game that was played in the app has a time at the table.
WITH revealed AS (
    SELECT game_key, round_id, length_ms, opened_at, closed_at, clock_ms, outcome, source, venue
    FROM (SELECT * EXCLUDE (clock_ms) FROM fact_rounds WHERE status = 'revealed')
    JOIN picked USING (game_key)
),

spans AS (
    SELECT game_key, round_id, source, venue, length_ms AS game_ms, date_diff('ms', opened_at, closed_at) AS table_ms FROM revealed
    UNION ALL
    SELECT game_key, NULL, source, venue, clock_ms, date_diff('ms', min(opened_at), max(closed_at))
    FROM revealed
    WHERE outcome NOT IN ('running', 'unfinished')
    GROUP BY game_key, source, venue, clock_ms
)

SELECT game_key, round_id, clock, ms / 1000 AS seconds
FROM spans UNPIVOT (ms FOR clock IN (game_ms AS game, table_ms AS "table"))
WHERE clock = 'game' OR (source = 'played' AND venue NOT IN ('recorded', 'scripted', 'simulated'))

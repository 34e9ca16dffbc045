-- A row a game, in the order of play, with its average marks. `minutes` is the time at the table, in which a break
-- between two events counts as five minutes at most. For a game that was not played in the app it is the game clock.
WITH gaps AS (
    SELECT game_key, epoch(wall_time - lag(wall_time) OVER (PARTITION BY game_key ORDER BY seq)) AS seconds
    FROM events
    WHERE game_key IN (SELECT game_key FROM picked WHERE source = 'played')
),

at_table AS (
    SELECT game_key, sum(least(greatest(seconds, 0), 300)) / 60 AS minutes FROM gaps WHERE seconds NOTNULL GROUP BY ALL
),

marked AS (
    SELECT game_key, avg(fun) AS fun, avg(fairness) AS fairness, avg(pace) AS pace, count(*) AS raters
    FROM picked_ratings
    GROUP BY ALL
),

seated AS (
    SELECT
        game_key,
        list(person_id ORDER BY seat) AS seats,
        coalesce(list(person_id ORDER BY seat) FILTER (NOT ai), []) AS people
    FROM picked_seats
    GROUP BY ALL
)

SELECT
    game_id,
    mode,
    variant,
    settings,
    venue,
    seats,
    people,
    coalesce(length, rounds) AS rounds,  -- as on the Games page: without sudden death, and in Duos one team's
    CASE WHEN source = 'played' THEN minutes ELSE nullif(clock_ms, 0) / 60000 END AS minutes,
    fun,
    fairness,
    pace,
    coalesce(raters, 0) AS raters
FROM picked
JOIN seated USING (game_key)
LEFT JOIN (SELECT game_key, rounds AS length FROM fact_outcomes) USING (game_key)
LEFT JOIN at_table USING (game_key)
LEFT JOIN marked USING (game_key)
ORDER BY started_at, game_key

-- Timed turns, counted for a Kaplan-Meier curve with the player as the unit. `$by` is room_size, venue or neither.
WITH games AS MATERIALIZED (
    SELECT
        game_key,
        simulated,
        mode,
        CASE WHEN $by = 'room_size' THEN room_size END AS room_size,
        CASE WHEN $by = 'venue' THEN venue END AS venue
    FROM compared_games
),

curves AS MATERIALIZED (  -- Millions of turns group faster by a number.
    SELECT *, (row_number() OVER ())::SMALLINT AS curve FROM (SELECT DISTINCT mode, room_size, venue FROM games)
),

numbered AS MATERIALIZED (
    SELECT game_key, simulated, curve
    FROM games
    JOIN curves ON (games.mode, games.room_size, games.venue) IS NOT DISTINCT FROM (curves.mode, curves.room_size, curves.venue)
),

counted AS (  -- Simulated players are pooled, which keeps them independent and the result small.
    SELECT curve, CASE WHEN simulated THEN player % 32 ELSE player END AS player, by_ms, answered, count(*) AS turns
    FROM fact_times
    JOIN numbered USING (game_key)
    GROUP BY ALL
)

SELECT
    mode,
    room_size,
    venue,
    coalesce(person, player) AS unit,
    by_ms / 1000 AS seconds,
    turns * answered::INTEGER AS events,
    turns * (NOT answered)::INTEGER AS censored
FROM counted
JOIN curves USING (curve)
LEFT JOIN (SELECT hash(id) AS player, hash(same_as) AS person FROM players WHERE same_as NOTNULL) USING (player)

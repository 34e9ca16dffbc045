-- Timed turns, counted for a Kaplan-Meier curve with the player as the unit.
WITH games AS MATERIALIZED (
    SELECT game_key, simulated, mode, part FROM split_games
),

curves AS MATERIALIZED (  -- Millions of turns group faster by a number.
    SELECT *, (row_number() OVER ())::SMALLINT AS curve FROM (SELECT DISTINCT mode, part FROM games)
),

numbered AS MATERIALIZED (
    SELECT game_key, simulated, curve FROM games JOIN curves USING (mode, part)
),

counted AS (  -- Simulated players are pooled, which keeps them independent and the result small.
    SELECT curve, CASE WHEN simulated THEN player % 32 ELSE player END AS player, by_ms, answered, count(*) AS turns
    FROM fact_times
    JOIN numbered USING (game_key)
    GROUP BY ALL
)

SELECT
    mode,
    part,
    coalesce(person, player) AS unit,
    by_ms / 1000 AS seconds,
    turns * answered::INTEGER AS events,
    turns * (NOT answered)::INTEGER AS censored
FROM counted
JOIN curves USING (curve)
LEFT JOIN (SELECT hash(player_id) AS player, hash(person_id) AS person FROM people) USING (player)

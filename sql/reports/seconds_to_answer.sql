-- Timed turns, counted for a Kaplan-Meier curve with the player as the unit. `$by` is room_size, venue or neither.
-- Times are rounded up to steps that hold every Round Timer, so the curve is exact at each step.
WITH games AS MATERIALIZED (
    SELECT *, dense_rank() OVER (ORDER BY mode, room_size, venue) AS curve  -- Millions of turns group faster by a number.
    FROM compared_games
),

seats AS MATERIALIZED (  -- Simulated players are pooled, which keeps them independent and the result small.
    SELECT game_key, seat, curve, CASE WHEN simulated THEN hash(person_id) % 32 ELSE hash(person_id) END AS unit
    FROM picked_seats
    JOIN games USING (game_key)
    WHERE NOT ai
),

stepped AS (
    SELECT *, CASE WHEN ms <= 10000 THEN 250 WHEN ms <= 120000 THEN 1000 ELSE 30000 END AS step FROM timed_tries
),

counted AS (
    SELECT curve, unit, (ms + step - 1) // step * step AS by_ms, answered, count(*) AS turns
    FROM stepped
    JOIN seats USING (game_key, seat)
    GROUP BY ALL
)

SELECT
    mode,
    CASE WHEN $by = 'room_size' THEN room_size END AS room_size,
    CASE WHEN $by = 'venue' THEN venue END AS venue,
    unit,
    by_ms / 1000 AS seconds,
    turns * answered::INTEGER AS events,
    turns * (NOT answered)::INTEGER AS censored
FROM counted
JOIN (SELECT DISTINCT curve, mode, room_size, venue FROM games) USING (curve)

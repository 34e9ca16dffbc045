-- Timed turns, counted for a Kaplan-Meier curve with the player as the unit. Times are rounded up to steps that hold
-- every whole second that a Round Timer can be, so the curve is exact at each step. Simulated players are
-- pooled, which keeps them independent and the result small.
WITH stepped AS (
    SELECT *, CASE WHEN seconds <= 10 THEN 0.25 WHEN seconds <= 120 THEN 1 ELSE 30 END::DOUBLE AS step
    FROM timed_turns
)

SELECT
    games.mode,
    CASE WHEN $by = 'room_size' THEN games.room_size END AS room_size,
    CASE WHEN $by = 'venue' THEN games.venue END AS venue,
    CASE WHEN simulated THEN hash(person_id) % 32 ELSE hash(person_id) END AS unit,
    ceil(seconds / step) * step AS seconds,
    count(*) FILTER (answered) AS events,
    count(*) FILTER (NOT answered) AS censored
FROM stepped
JOIN compared_games AS games USING (game_key)
GROUP BY ALL

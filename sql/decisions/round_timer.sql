-- Turns that ran past each Round Timer, in games whose own was at least that long. At the very limit it is a miss.
WITH timers AS (
    SELECT unnest($ladder::INTEGER[]) AS value UNION SELECT round_seconds FROM picked
),

seats AS (
    SELECT game_key, person, round_seconds, list(CASE WHEN answered THEN seconds ELSE 'infinity' END) AS times
    FROM timed_turns
    WHERE round_seconds NOTNULL
    GROUP BY ALL
)

SELECT
    game_key,
    person,
    value,
    round_seconds AS played,
    len(times) AS count,
    len([seconds FOR seconds IN times IF seconds >= value]) AS total
FROM seats
JOIN timers ON value <= round_seconds

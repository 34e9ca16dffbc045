-- Turns that ran past each Round Timer, in games whose own was at least that long. At the very limit it is a miss.
WITH timers AS (
    SELECT unnest($ladder::INTEGER[]) AS value UNION SELECT round_seconds FROM picked
)

SELECT
    game_key,
    hash(person_id) AS person,
    value,
    round_seconds AS played,
    count(*) AS count,
    count(*) FILTER (NOT answered OR seconds >= value) AS total
FROM timed_turns
JOIN timers ON value <= round_seconds
GROUP BY ALL

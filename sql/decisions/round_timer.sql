-- For each Round Timer up to a game's own: its turns, and those that ran past it. At the very limit it is a miss.
WITH games AS (
    SELECT game_key, round_seconds, list(CASE WHEN answered THEN seconds ELSE 'infinity' END) AS times
    FROM timed_turns
    WHERE round_seconds NOTNULL
    GROUP BY ALL
)

SELECT game_key, value, len(times) AS count, len([seconds FOR seconds IN times IF seconds >= value]) AS total
FROM (SELECT *, unnest(range(1, round_seconds + 1)) AS value FROM games)

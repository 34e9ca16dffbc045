-- Each game's turns under a Round Timer, counted by tenths of a second. One that was not `answered` took at least that long.
SELECT
    game_key,
    greatest(round(seconds, 1), 0.1)::DOUBLE AS seconds,
    answered,
    (players < 4 AND attempt > 1)::INTEGER AS bridging,
    count(*) AS turns
FROM timed_turns
JOIN fact_rounds USING (game_key, round_id)
WHERE round_seconds NOTNULL
GROUP BY ALL
ORDER BY ALL

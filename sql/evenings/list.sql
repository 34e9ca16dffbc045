-- A row for each evening of each playtest, the latest first.
SELECT evening AS day, playtest_id, any_value(playtest) AS playtest, count(*) AS games, bool_or(day = evening + 1 AND source = 'played') AS past_midnight
FROM picked
WHERE evening NOTNULL
GROUP BY evening, playtest_id
ORDER BY evening DESC, min(started_at) DESC, playtest_id

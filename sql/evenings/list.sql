-- A row for each evening of each playtest, the latest first.
SELECT evening AS day, playtest_id, any_value(playtest) AS playtest, count(*) AS games, max(day) > evening AS past_midnight
FROM picked
JOIN evenings USING (game_key)
GROUP BY evening, playtest_id
ORDER BY evening DESC, min(started_at) DESC, playtest_id

-- A row an evening, the latest first. As on the board, an evening is a day of one playtest.
SELECT day, playtest_id, any_value(playtest) AS playtest, count(*) AS games
FROM picked
GROUP BY day, playtest_id
ORDER BY day DESC, min(started_at) DESC, playtest_id

-- The evening of every game: its day, or the day before if it began within four hours of that day's last game.
-- The board and the summaries also keep playtests apart.
WITH last_games AS (
    SELECT day + 1 AS day, source, max(started_at) AS last_start FROM games WHERE source = 'played' GROUP BY ALL
)

SELECT key AS game_key, CASE WHEN started_at < last_start + INTERVAL 4 HOUR THEN day - 1 ELSE day END AS evening
FROM games
LEFT JOIN last_games USING (day, source)

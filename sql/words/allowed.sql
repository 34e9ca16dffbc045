-- The words that the facilitator allowed after a Theme had refused them, the latest first.
SELECT theme, typed
FROM fact_submissions
JOIN picked USING (game_key)
SEMI JOIN open_games USING (game_key)
WHERE refusal = 'off_theme' AND fact_submissions.overruled AND source = 'played'
GROUP BY ALL
ORDER BY max(game_key) DESC, typed

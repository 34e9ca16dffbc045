-- The steps that two or more games hold, commonest first.
SELECT word, next_word, count(*) AS games, list(game_key) FILTER ($traced) AS game_keys
FROM fact_steps
SEMI JOIN open_games USING (game_key)
GROUP BY word, next_word
HAVING games > 1
ORDER BY games DESC, word, next_word

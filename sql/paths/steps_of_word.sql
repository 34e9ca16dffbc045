-- Every step to or from `$word`, commonest first.
SELECT word, next_word, count(*) AS games, list(game_key) FILTER ($traced) AS game_keys
FROM fact_steps
SEMI JOIN open_games USING (game_key)
WHERE word = $word OR next_word = $word
GROUP BY word, next_word
ORDER BY games DESC, word, next_word

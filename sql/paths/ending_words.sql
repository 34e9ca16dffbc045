-- The words that made a match, commonest first.
SELECT word, count(*) AS games, list(game_key) FILTER ($traced) AS game_keys
FROM fact_match_words
SEMI JOIN open_games USING (game_key)
GROUP BY word
ORDER BY games DESC, word

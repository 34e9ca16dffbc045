-- Each echo (facts/echoes.sql), with the latest game in which it came up. Those of meaning come first.
WITH counted AS (
    SELECT kind, word, echo, count(*) AS times, max(game_key) AS game_key, list(fact_echoes.game_key) FILTER ($traced) AS game_keys
    FROM fact_echoes
    SEMI JOIN open_games USING (game_key)
    GROUP BY ALL
)

SELECT kind, word AS one_played, echo AS then_another, times, game_id, game_keys,
    (SELECT count(DISTINCT game_key) FROM fact_echoes SEMI JOIN open_games USING (game_key)) AS games_with_any
FROM counted
JOIN open_games USING (game_key)
ORDER BY kind != 'meaning', times DESC, kind, word, echo

-- The games that the filters pick: a row each, with the columns of fact_games and of games.
SELECT
    fact_games.*,
    games.id AS game_id,
    games.* EXCLUDE (key, id),
    games.source IN ('simulated', 'demo') AS simulated,
    playtests.name AS playtest
FROM fact_games
SEMI JOIN chosen USING (game_key)
JOIN games ON games.key = fact_games.game_key
LEFT JOIN playtests ON playtests.id = games.playtest_id

-- The heading under which each rated game is compared.
SELECT game_key, mode, part FROM split_games WHERE game_key IN (SELECT key FROM games SEMI JOIN ratings ON game_id = games.id)

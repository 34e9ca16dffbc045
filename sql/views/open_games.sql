-- The picked games whose words may be put on a screen.
SELECT game_key, game_id FROM picked WHERE NOT secret

-- The picked games in which all of three players must meet on one word (T-1).
SELECT game_key, game_id FROM picked WHERE players = 3 AND mode IN (SELECT mode FROM mode_traits WHERE ends_on_match)

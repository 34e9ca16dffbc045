-- A row a player.
SELECT player_id, player, kind, same_as
FROM shown_players
SEMI JOIN exported_players USING (player_id)
ORDER BY player_id

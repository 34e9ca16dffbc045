-- A row for each player who rated a picked game.
SELECT game_id, player_id, player, fun, fairness, pace
FROM ratings
JOIN picked USING (game_id)
LEFT JOIN shown_players USING (player_id)
ORDER BY game_key, player_id

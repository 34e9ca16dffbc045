-- A row a comment.
SELECT id AS comment_id, playtest_id, day, game_id, player_id, player, text, created_at
FROM picked_comments
LEFT JOIN shown_players USING (player_id)
ORDER BY created_at, id

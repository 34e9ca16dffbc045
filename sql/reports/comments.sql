-- Players' comments, newest first, without the name of who wrote them.
SELECT picked_comments.day, playtests.name AS playtest, variant AS mode, text AS comment, game_id
FROM picked_comments
LEFT JOIN picked USING (game_id)
LEFT JOIN playtests ON playtests.id = picked_comments.playtest_id
ORDER BY picked_comments.created_at DESC, picked_comments.id

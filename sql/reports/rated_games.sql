SELECT game_key FROM picked SEMI JOIN ratings USING (game_id)

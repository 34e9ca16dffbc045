-- What the statistics need to know of each game.
SELECT game_key, group_id, mode FROM picked JOIN picked_groups USING (game_key)

-- The group of each picked game that has people in it.
SELECT game_key, group_id FROM grouped_games WHERE group_id NOTNULL

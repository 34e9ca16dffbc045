-- compared_games, with the `unit` that intervals treat as independent: the group.
SELECT compared_games.*, group_id AS unit
FROM compared_games
LEFT JOIN picked_groups USING (game_key)

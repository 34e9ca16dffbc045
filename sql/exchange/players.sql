SELECT id AS player_id, name AS player, kind, same_as FROM players ORDER BY id

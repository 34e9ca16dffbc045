-- A row a player, with the person whom they count as and that person's `name`. Nothing else follows `same_as`.
SELECT player.id AS player_id, person.id AS person_id, person.name, player.name AS own_name, player.kind
FROM players AS player
JOIN players AS person ON person.id = coalesce(player.same_as, player.id)

-- A row a player, with the person whom they count as and that person's `name`. Nothing else follows `same_as`.
SELECT player.id AS player_id, person_id, person.name, player.name AS own_name, player.kind
FROM (SELECT id, name, kind, coalesce(same_as, id) AS person_id FROM players) AS player
LEFT JOIN players AS person ON person.id = person_id

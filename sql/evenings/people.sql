-- Everyone in the picked games, and whether they were a newcomer then.
SELECT DISTINCT person_id AS id, player AS name, person_id IN (SELECT person_id FROM newcomers SEMI JOIN picked USING (evening)) AS new
FROM picked_seats

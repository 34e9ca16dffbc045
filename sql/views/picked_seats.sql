-- Who sat where in the picked games. `person_id` is the same for a person's linked players.
SELECT fact_seats.*, players.name AS player, players.kind, coalesce(players.same_as, player_id) AS person_id
FROM fact_seats
SEMI JOIN picked USING (game_key)
LEFT JOIN players ON players.id = player_id

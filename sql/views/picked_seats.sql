-- Who sat where in the picked games. `person_id` and `player`, the name, are the same for a person's linked players.
SELECT fact_seats.*, coalesce(name, 'Unknown') AS player, kind, coalesce(person_id, player_id) AS person_id
FROM fact_seats
SEMI JOIN picked USING (game_key)
LEFT JOIN people USING (player_id)

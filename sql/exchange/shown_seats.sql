-- The picked games' seats, with the names that the export shows.
SELECT fact_seats.*, game_id, mode, source, coalesce(people.name, 'Unknown') AS player
FROM fact_seats JOIN picked USING (game_key) LEFT JOIN people USING (player_id)
ORDER BY game_key, seat

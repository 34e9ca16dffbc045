-- A row for each member of each side of a game that is over.
SELECT game_id, seats.mode, seats.source, outcome, side, seat, player_id, player, score, place
FROM fact_results
JOIN shown_seats AS seats USING (game_key, seat)
JOIN fact_games USING (game_key)
ORDER BY game_key, side, seat

-- A row for each player in each game.
SELECT game_id, seat, player_id, player, lane, ai, has_left, out_in_stage
FROM shown_seats
ORDER BY game_key, seat

SELECT DISTINCT player_id, player FROM picked_seats

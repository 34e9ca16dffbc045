-- One game's players, with their best place.
SELECT
    seat,
    coalesce(name, 'Unknown') AS player,
    lane,
    has_left,
    reveals_before_leaving,
    out_in_stage,
    (SELECT min(place) FROM fact_results WHERE game_key = $key AND seat = fact_seats.seat) AS place
FROM fact_seats
LEFT JOIN people USING (player_id)
WHERE game_key = $key
ORDER BY seat

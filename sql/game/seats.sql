-- One game's players, with their best place.
WITH leavings AS (
    SELECT
        (payload ->> 'seat')::INTEGER AS seat,
        count(*) FILTER (type = 'round_revealed') OVER (ORDER BY seq) AS reveals_before_leaving
    FROM events
    WHERE game_key = $key AND type IN ('round_revealed', 'player_left')
    QUALIFY type = 'player_left'
)

SELECT
    seat,
    coalesce(name, 'Unknown') AS player,
    lane,
    has_left,
    (SELECT min(reveals_before_leaving) FROM leavings WHERE seat = fact_seats.seat) AS reveals_before_leaving,
    out_in_stage,
    (SELECT min(place) FROM fact_results WHERE game_key = $key AND seat = fact_seats.seat) AS place
FROM fact_seats
LEFT JOIN players ON players.id = player_id
WHERE game_key = $key
ORDER BY seat

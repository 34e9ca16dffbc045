-- A row for each player in each game. Seats and lanes count from 0.
WITH seated AS (
    SELECT game_key, lanes, ai, unnest(players) AS player_id, (generate_subscripts(players, 1) - 1)::INTEGER AS seat
    FROM starts
),

gone AS (
    SELECT game_key, (payload ->> 'seat')::INTEGER AS seat, true AS has_left FROM batch_events WHERE type = 'player_left'
),

eliminated AS (
    SELECT game_key, unnest((payload -> 'seats')::INTEGER[]) AS seat, (payload ->> 'stage')::INTEGER AS out_in_stage
    FROM batch_events
    WHERE type = 'players_eliminated'
)

SELECT
    game_key,
    seat,
    player_id,
    (list_position([seat IN members FOR members IN lanes], true) - 1)::INTEGER AS lane,
    coalesce(seat IN ai, false) AS ai,
    coalesce(has_left, false) AS has_left,
    out_in_stage
FROM seated
LEFT JOIN gone USING (game_key, seat)
LEFT JOIN eliminated USING (game_key, seat)
ORDER BY game_key, seat

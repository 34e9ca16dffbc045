-- A row for each player in each game. Seats and lanes count from 0.
WITH seated AS (
    SELECT game_key, lanes, ai, unnest(players) AS player_id, (generate_subscripts(players, 1) - 1)::INTEGER AS seat
    FROM starts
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
    (SELECT count(*) FROM reveals WHERE game_key = seated.game_key AND revealed_seq < left_at) AS reveals_before_leaving,
    out_in_stage
FROM seated
LEFT JOIN (FROM leavings WHERE has_left) USING (game_key, seat)
LEFT JOIN eliminated USING (game_key, seat)
ORDER BY game_key, seat

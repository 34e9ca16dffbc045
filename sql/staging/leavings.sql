-- Each time that a player left, and whether that is the last that was heard of them.
SELECT
    game_key,
    (payload ->> 'seat')::INTEGER AS seat,
    seq AS left_at,
    seq = max(seq) OVER (PARTITION BY game_key, seat) AS has_left
FROM batch_events
WHERE type IN ('player_left', 'player_returned')
QUALIFY type = 'player_left'

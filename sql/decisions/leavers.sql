-- Games that someone left. A spectator who goes home after being eliminated has not left a game.
WITH went AS (
    SELECT game_key, seq, (payload ->> 'seat')::INTEGER AS seat, type, payload
    FROM events
    WHERE type IN ('player_left', 'players_eliminated') AND game_key IN (SELECT game_key FROM picked_seats WHERE has_left)
)

SELECT DISTINCT leaver.game_key
FROM went AS leaver
ANTI JOIN went AS earlier
    ON earlier.game_key = leaver.game_key AND earlier.seq < leaver.seq
        AND list_contains((earlier.payload -> 'seats')::INTEGER[], leaver.seat)
WHERE leaver.type = 'player_left'

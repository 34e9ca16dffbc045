-- The latest games that are, or are not, excluded from statistics.
WITH latest AS (
    SELECT * FROM picked WHERE (excluded NOTNULL) = $excluded ORDER BY started_at DESC, game_key DESC LIMIT 2000
),

seated AS (
    SELECT game_key, string_agg(coalesce(player, 'Unknown'), ', ' ORDER BY seat) AS names
    FROM picked_seats
    SEMI JOIN latest USING (game_key)
    GROUP BY game_key
)

SELECT game_id, evening, mode, names, rounds, outcome, concat('game ' || label || ' · ', game_id) AS handle, excluded
FROM latest
JOIN seated USING (game_key)
ORDER BY started_at DESC, game_key DESC

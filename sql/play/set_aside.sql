-- The games on this laptop's own screen that have not ended, newest first.
WITH own AS (
    SELECT key AS game_key, id FROM games WHERE laptop = $laptop AND source = 'played'
),

logs AS (
    SELECT game_key, id, any_value(payload) FILTER (seq = 1) AS started, arg_max(type, seq) = 'game_ended' AS ended
    FROM events
    JOIN own USING (game_key)
    WHERE type IN ('game_started', 'game_ended', 'undone')
    GROUP BY ALL
)

SELECT id, started ->> 'mode', (started -> 'players')::VARCHAR[]
FROM logs
WHERE NOT ended AND (started ->> 'venue') IN ('hot_seat', 'slips')
ORDER BY game_key DESC
LIMIT 10

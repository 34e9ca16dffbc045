-- The events of the games being derived, secrets included.
SELECT game_key, seq, type, version, wall_time, payload
FROM events
WHERE game_key IN (SELECT game_key FROM batch)

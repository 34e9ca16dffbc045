-- The events that facts may be derived from: neither secret, nor taken back by an undo.
WITH undone AS (
    SELECT game_key, unnest(range(seq - (payload ->> 'events')::INTEGER, seq + 1)) AS seq FROM raw_events WHERE type = 'undone'
)

SELECT * FROM raw_events ANTI JOIN new_secrets USING (game_key, seq) ANTI JOIN undone USING (game_key, seq)

-- The events that facts may be derived from.
SELECT * FROM raw_events ANTI JOIN new_secrets USING (game_key, seq)

-- Everything that happened within a player's turn.
SELECT game_key, seq, type, wall_time, unnest(from_json(payload, '{
    "round": "INTEGER", "seat": "INTEGER", "text": "VARCHAR", "word": "VARCHAR", "ms": "BIGINT",
    "reason": "VARCHAR", "flag": "VARCHAR", "seen_early": "BOOLEAN"
}'))
FROM batch_events
WHERE type ^@ 'word_' OR type ^@ 'turn_' OR type ^@ 'refusal_' OR type = 'retype_allowed'

-- A row a Round: how it opened, and how it was revealed, ruled on or voided.
WITH opened AS (
    SELECT game_key, seq AS opened_seq, wall_time AS opened_at, unnest(from_json(payload, '{
        "round": "INTEGER", "lane": "INTEGER", "number": "INTEGER", "phase": "VARCHAR", "phase_number": "INTEGER",
        "attempt": "INTEGER", "clock_ms": "BIGINT", "references": "MAP(INTEGER, VARCHAR[])", "seed": "VARCHAR",
        "general_seed": "BOOLEAN"
    }'))
    FROM batch_events
    WHERE type = 'round_opened'
),

revealed AS (
    SELECT game_key, seq AS revealed_seq, wall_time AS revealed_at, unnest(from_json(payload, '{
        "round": "INTEGER", "length_ms": "BIGINT", "groups": [["INTEGER"]], "points": "MAP(INTEGER, INTEGER)",
        "safe": ["INTEGER"], "replay": "BOOLEAN", "withheld": "BOOLEAN", "why": ["VARCHAR"], "order": ["INTEGER"]
    }'))
    FROM batch_events
    WHERE type = 'round_revealed'
),

voided AS (
    SELECT
        game_key,
        seq AS voided_seq,
        wall_time AS voided_at,
        (payload ->> 'round')::INTEGER AS round,
        payload ->> 'reason' AS void_reason,
        (payload ->> 'length_ms')::BIGINT AS void_length_ms
    FROM batch_events
    WHERE type = 'round_voided'
),

ruled AS (
    SELECT
        game_key,
        (payload ->> 'round')::INTEGER AS round,
        (payload ->> 'same')::BOOLEAN AS ruled_same,
        from_json(payload -> 'points', '"MAP(INTEGER, INTEGER)"') AS ruled_points
    FROM batch_events
    WHERE type = 'match_ruled'
)

SELECT
    *,
    CASE WHEN voided_at NOTNULL THEN 'voided' WHEN revealed_at NOTNULL THEN 'revealed' ELSE 'open' END AS status
FROM opened
LEFT JOIN revealed USING (game_key, round)
LEFT JOIN voided USING (game_key, round)
LEFT JOIN ruled USING (game_key, round)

-- A row a game: how it was set up and, if it is over, how it ended.
WITH started AS (
    SELECT game_key, unnest(from_json(payload, '{
        "mode": "VARCHAR", "players": ["VARCHAR"], "settings": "JSON", "lanes": [["INTEGER"]], "sides": [["INTEGER"]],
        "venue": "VARCHAR", "toggles": ["VARCHAR"], "proposal": "BOOLEAN", "ai": ["INTEGER"],
        "follows": "VARCHAR", "follows_as": "VARCHAR"
    }'))
    FROM batch_events
    WHERE type = 'game_started'
),

ended AS (
    SELECT game_key, wall_time AS ended_at, unnest(from_json(payload, '{
        "outcome": "VARCHAR", "reason": "VARCHAR", "places": ["INTEGER"], "scores": ["INTEGER"], "why": "VARCHAR"
    }'))
    FROM batch_events
    WHERE type = 'game_ended'
)

-- A setting that was added after the game was played takes its default.
SELECT started.* REPLACE (json_merge_patch(defaults, settings) AS settings), settings AS stored_settings, ended.* EXCLUDE (game_key)
FROM started
LEFT JOIN ended USING (game_key)
LEFT JOIN mode_traits USING (mode)

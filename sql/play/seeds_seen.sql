-- The Seeds that any of these people have had on an evening, in games with a fixed order of Seeds.
WITH logs AS MATERIALIZED (
    SELECT game_key, type, payload
    FROM events
    WHERE type IN ('game_started', 'round_opened') AND game_key IN (SELECT key FROM games WHERE evening = $evening)
),

seated AS (
    SELECT game_key, unnest((payload -> 'players')::VARCHAR[]) AS player_id
    FROM logs
    WHERE (payload ->> '$.settings.seed_order') != 'random'
)

SELECT DISTINCT payload ->> 'seed' AS seed
FROM logs
WHERE seed NOTNULL AND game_key IN (SELECT game_key FROM seated JOIN people USING (player_id) WHERE person_id IN $people)
ORDER BY seed

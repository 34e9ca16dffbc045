-- Who has played which arm of a comparison, in order. A false start, with no Reveal, does not count,
-- nor does a game with AI seats, nor a simulated one.
-- It reads the log itself, so that starting a game never waits for facts to be derived.
WITH own AS (
    SELECT key AS game_key, arm, started_at
    FROM games
    WHERE experiment_id = $experiment AND excluded ISNULL AND source NOT IN ('simulated', 'demo')
),

logged AS (
    SELECT game_key, any_value(payload) FILTER (type = 'game_started') AS started
    FROM events
    WHERE type IN ('game_started', 'round_revealed') AND game_key IN (SELECT game_key FROM own)
    GROUP BY game_key
    HAVING count(*) > 1
),

seated AS (
    SELECT game_key, unnest((started -> 'players')::VARCHAR[]) AS player_id FROM logged
)

SELECT list(coalesce(person_id, player_id)), arm
FROM seated
JOIN own USING (game_key)
LEFT JOIN people USING (player_id)
GROUP BY game_key, arm, started_at
HAVING count(*) FILTER (kind = 'ai') = 0
ORDER BY started_at, game_key

-- Who has sat in which game with a Reveal, AI seats and `meld simulate` aside.
-- It reads the log itself, so that play never waits for facts to be derived.
WITH logged AS (
    SELECT game_key, any_value(payload) FILTER (type = 'game_started') AS started
    FROM events
    WHERE type IN ('game_started', 'round_revealed') AND game_key IN (SELECT key FROM games WHERE source != 'simulated')
    GROUP BY game_key
    HAVING count(*) > 1
)

SELECT game_key, playtest_id, evening, person_id, name, kind
FROM (SELECT game_key, unnest((started -> 'players')::VARCHAR[]) AS player_id FROM logged)
JOIN people USING (player_id)
JOIN games ON key = game_key
WHERE kind != 'ai'

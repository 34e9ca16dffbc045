-- For each person, under the id that they count under: the key of their latest game in a playtest.
WITH seated AS (
    SELECT game_key, unnest((payload -> 'players')::VARCHAR[]) AS player_id
    FROM events
    WHERE seq = 1 AND game_key IN (SELECT key FROM games WHERE playtest_id = $playtest)
)

SELECT person_id, max(game_key) FROM seated JOIN people USING (player_id) GROUP BY ALL

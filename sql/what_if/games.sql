-- The ended games to re-run: all of them, or a sample that follows from their ids. `$among` is a JSON list of keys.
SELECT game_key, game_id, group_id
FROM (
    SELECT game_key, game_id, group_id
    FROM grouped_games
    WHERE outcome != 'running'
        AND mode IN $modes::VARCHAR[]
        AND ($among::JSON ISNULL OR game_key IN (SELECT unnest($among::JSON::INTEGER[])))
    ORDER BY hash(game_id), game_key
    LIMIT $sample
)
ORDER BY game_key

-- The ended games to re-run: all of them, or a sample that follows from their ids.
SELECT game_key, game_id, group_id
FROM (
    SELECT game_key, game_id, group_id
    FROM grouped_games
    WHERE outcome != 'running'
        AND mode IN $modes::VARCHAR[]
    ORDER BY hash(game_id), game_key
    LIMIT $sample
)
ORDER BY game_key

-- The ended games to re-run: all of them, or a sample that follows from their ids.
WITH chosen AS (
    SELECT game_key, game_id
    FROM picked
    WHERE outcome != 'running' AND mode IN $modes::VARCHAR[]
    ORDER BY hash(game_id), game_key
    LIMIT $sample
)

SELECT game_key, game_id, group_id FROM chosen LEFT JOIN picked_groups USING (game_key) ORDER BY game_key

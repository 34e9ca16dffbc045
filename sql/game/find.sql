-- One game, whatever the filters.
SELECT fact_games.*, games.* EXCLUDE (key), playtests.name AS playtest, list_title,
    (
        SELECT list({'round': round, 'tag': tag, 'text': text} ORDER BY created_at)
        FROM notes LEFT JOIN (FROM fact_rounds WHERE game_key = (SELECT key FROM games WHERE id = $id)) USING (round_id)
        WHERE game_id = $id
    ) AS notes
FROM games JOIN fact_games ON game_key = key JOIN game_lists USING (game_key) LEFT JOIN playtests ON playtests.id = playtest_id
WHERE games.id = $id

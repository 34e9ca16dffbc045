SELECT id AS game_id, type, payload
FROM events JOIN games ON key = game_key SEMI JOIN wanted USING (id)
WHERE $types::VARCHAR[] = [] OR type IN $types::VARCHAR[]
ORDER BY key, seq

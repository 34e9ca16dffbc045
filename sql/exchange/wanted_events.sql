SELECT id AS game_id, type, payload FROM events JOIN games ON key = game_key SEMI JOIN wanted USING (id) ORDER BY key, seq

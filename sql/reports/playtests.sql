SELECT id, name FROM playtests ORDER BY created_at

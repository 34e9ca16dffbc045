-- A row a note.
SELECT id AS note_id, playtest_id, game_id, text, created_at
FROM exported_notes
ORDER BY created_at, id

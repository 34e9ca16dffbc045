-- A row a note.
SELECT id AS note_id, playtest_id, game_id, text, created_at, tag, round_id, round
FROM exported_notes
LEFT JOIN (SELECT game_id, round_id, round FROM fact_rounds JOIN picked USING (game_key)) USING (game_id, round_id)
ORDER BY created_at, id

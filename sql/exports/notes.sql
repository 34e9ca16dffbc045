-- A row a note, with its Round's number.
SELECT exported.*, round
FROM exported
LEFT JOIN (SELECT game_id, round_id, round FROM fact_rounds JOIN picked USING (game_key)) USING (game_id, round_id)
ORDER BY created_at, note_id

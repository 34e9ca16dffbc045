-- Every question of the designer's.
SELECT id AS question_id, text AS question, kind, choices, asked_after, mode, created_at
FROM questions
ORDER BY created_at, id

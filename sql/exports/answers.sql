-- A row an answer, with the words of its question and its choice.
SELECT
    exported.*,
    text AS question,
    CASE WHEN questions.kind = 'choice' THEN string_split(choices, chr(10))[value] END AS choice
FROM exported
JOIN questions ON questions.id = question_id
ORDER BY day, created_at, game_id, answer_id

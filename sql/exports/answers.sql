-- A row an answer.
SELECT
    picked_answers.id AS answer_id,
    question_id,
    text AS question,
    playtest_id,
    day,
    game_id,
    player_id,
    player,
    value,
    CASE WHEN questions.kind = 'choice' THEN string_split(choices, chr(10))[value] END AS choice
FROM picked_answers
JOIN questions ON questions.id = question_id
LEFT JOIN shown_players USING (player_id)
ORDER BY day, created_at, game_id, answer_id

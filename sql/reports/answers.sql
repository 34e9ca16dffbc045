-- Every answer, without the name of who gave it. Questions that read the same, as on two laptops, are one question.
WITH worded AS (
    SELECT *, dense_rank() OVER (PARTITION BY text ORDER BY kind, choices, asked_after) AS wording FROM questions
)

SELECT
    CASE WHEN wording = 1 THEN text ELSE text || ' (' || wording || ')' END AS question,
    worded.kind,
    string_split(choices, chr(10)) AS options,
    variant AS mode,  -- null after an evening
    value,
    hash(coalesce(person_id, player_id)) AS person,
    coalesce(group_id, hash(picked_answers.playtest_id, picked_answers.day)) AS group_id
FROM picked_answers
JOIN worded ON worded.id = question_id
LEFT JOIN grouped_games USING (game_id)
LEFT JOIN people USING (player_id)
ORDER BY worded.created_at, question, picked_answers.id

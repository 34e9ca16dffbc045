-- The answers on the picked games and on their evenings.
SELECT *
FROM answers
WHERE game_id IN (SELECT game_id FROM picked)
    OR game_id ISNULL AND (playtest_id, day) IN (SELECT (playtest_id, evening) FROM picked)

-- For each game and question: the `people` who gave a mark, and their `marks`. Those who left the game are not asked.
SELECT game_key, question, list(person ORDER BY person) AS people, list(mark ORDER BY person) AS marks
FROM picked_ratings UNPIVOT (mark FOR question IN (fun, fairness, pace))
WHERE NOT has_left
GROUP BY ALL

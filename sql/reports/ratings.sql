-- Every mark, without the name of who gave it.
SELECT question, game_key, person, 1 AS count, mark AS total
FROM picked_ratings UNPIVOT (mark FOR question IN (fun, fairness, pace))

-- Every mark, by the seat of who gave it.
SELECT game_key, seat, question, mark
FROM ratings UNPIVOT (mark FOR question IN (fun, fairness, pace))
JOIN picked USING (game_id)
JOIN fact_seats USING (game_key, player_id)

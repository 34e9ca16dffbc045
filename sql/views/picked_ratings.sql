-- Each person's marks for each picked game.
SELECT game_key, hash(person_id) AS person, mode, settings, has_ai, has_left, fun, fairness, pace
FROM ratings
JOIN picked USING (game_id)
JOIN picked_seats USING (game_key, player_id)

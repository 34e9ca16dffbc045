-- Each word played in a mode that offers Odd One Out, before any sudden death, with what it scored.
SELECT
    game_key,
    hash(person_id) AS person,
    player,
    settings ->> 'odd_one_out' AS odd_one_out,
    word,
    coalesce(points, 0) AS points
FROM fact_submissions
JOIN picked USING (game_key)
JOIN picked_seats USING (game_key, seat)
LEFT JOIN (SELECT game_key, round_id, side AS seat, points FROM fact_points) USING (game_key, round_id, seat)
WHERE odd_one_out NOTNULL AND status = 'accepted' AND round_status = 'revealed' AND phase != 'sudden_death' AND NOT ai

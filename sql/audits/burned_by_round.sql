-- Turns in which a player tried a used word (U-7), by how far the game had gone.
WITH turns AS (
    SELECT game_key, seat, least((round - 1) // 5, 4) * 5 + 1 AS from_round, bool_or('repeat' IN (refusal, flag)) AS burned
    FROM fact_submissions
    SEMI JOIN picked USING (game_key)
    GROUP BY game_key, round_id, round, seat
)

SELECT game_key, hash(person_id) AS person, from_round, count(*) AS count, count(*) FILTER (burned) AS total
FROM turns
JOIN picked_seats USING (game_key, seat)
WHERE NOT ai
GROUP BY ALL

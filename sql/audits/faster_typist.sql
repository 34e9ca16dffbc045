-- Games won by the side that usually answers fastest. A team is as fast as its slower member.
WITH sides AS (
    SELECT game_key, mode, side, won, fair, max(usual_seconds) AS usual_seconds, count(usual_seconds) = count(*) AS known
    FROM contested_wins
    LEFT JOIN usual_speeds USING (game_key, seat)
    GROUP BY ALL
),

fastest AS (
    SELECT *
    FROM sides
    WINDOW same_game AS (PARTITION BY game_key)
    QUALIFY bool_and(known) OVER same_game AND usual_seconds = min(usual_seconds) OVER same_game
)

SELECT game_key, 'Whole game' AS contest, 1 AS count, sum(won)::INTEGER AS total, sum(fair) AS fair
FROM fastest
GROUP BY game_key
HAVING count(*) = 1

UNION ALL

SELECT game_key, 'Final', 1, faster_won::INTEGER, 0.5 FROM raced_finals

-- Medium turns by how they ended.
WITH ended AS (
    SELECT game_key, unit, coalesce(attempt, 4 + passed::INTEGER) AS place, count(*) AS turns
    FROM fact_medium_turns
    JOIN compared_games USING (game_key)
    GROUP BY ALL
),

outcomes (place, outcome) AS (
    VALUES (1, 'Attempt 1'), (2, 'Attempt 2'), (3, 'Attempt 3'), (4, 'No match'), (5, 'Passed')
)

SELECT outcome, game_key, unit, sum(turns * (ended.place = outcomes.place)::INTEGER)::BIGINT AS hits, sum(turns)::BIGINT AS turns
FROM ended
CROSS JOIN outcomes
GROUP BY outcome, game_key, unit

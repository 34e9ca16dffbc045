-- Revealed Triangles Rounds, by how many of the three were on one word (T-4).
WITH counted AS (
    SELECT mode, unit, largest_group, count(*) AS n
    FROM fact_rounds
    JOIN compared_games USING (game_key)
    SEMI JOIN classic_trios USING (game_key)
    WHERE status = 'revealed'
    GROUP BY ALL
)

SELECT mode, unit, outcome, sum(n * (largest_group = size)::INTEGER)::BIGINT AS hits, sum(n)::BIGINT AS rounds
FROM counted
CROSS JOIN (VALUES (1, 'No match'), (2, 'Two of three'), (3, 'All three')) AS outcomes (size, outcome)
GROUP BY ALL

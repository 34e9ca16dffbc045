-- Revealed Triangles Rounds, by how many of the three were on one word (T-4).
SELECT mode, unit, outcome, count(*) FILTER (largest_group = size) AS hits, count(*) AS rounds
FROM fact_rounds
JOIN compared_games USING (game_key)
SEMI JOIN classic_trios USING (game_key)
CROSS JOIN (VALUES (1, 'No match'), (2, 'Two of three'), (3, 'All three')) AS outcomes (size, outcome)
WHERE status = 'revealed'
GROUP BY ALL

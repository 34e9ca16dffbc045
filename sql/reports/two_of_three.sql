-- Each revealed Triangles Round, with whether it had each number of the three on one word (T-4).
SELECT game_key, round_id, outcome, largest_group = size AS so
FROM fact_rounds
SEMI JOIN classic_trios USING (game_key)
CROSS JOIN (VALUES (1, 'No match'), (2, 'Two of three'), (3, 'All three')) AS outcomes (size, outcome)
WHERE status = 'revealed'

-- Odd One Out games at 1 point a lone word that ended level at the top. Bonus with three players always does.
SELECT game_key, 1 AS count, (count(*) FILTER (score = top) > 1)::INTEGER AS total
FROM (SELECT *, max(score) OVER (PARTITION BY game_key) AS top FROM fact_results SEMI JOIN picked USING (game_key))
JOIN picked USING (game_key)
WHERE outcome IN ('won', 'draw')
    AND (settings ->> 'lone_points') = 'one'
    AND players >= CASE settings ->> 'odd_one_out' WHEN 'replace' THEN 3 WHEN 'bonus' THEN 4 END
GROUP BY game_key

-- Odd One Out games at 1 point a lone word that ended level at the top. Bonus with three players always does.
SELECT game_key, 1 AS count, tied::INTEGER AS total
FROM picked
JOIN fact_outcomes USING (game_key)
WHERE outcome IN ('won', 'draw')
    AND (settings ->> 'lone_points') = 'one'
    AND players >= CASE settings ->> 'odd_one_out' WHEN 'replace' THEN 3 WHEN 'bonus' THEN 4 END

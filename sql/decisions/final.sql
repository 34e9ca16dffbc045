-- Games whose Final was played out, and whether the finalist who usually answers faster won it, where that is known.
SELECT game_key, any_value(faster_won) AS faster_won
FROM fact_rounds
JOIN picked USING (game_key)
LEFT JOIN raced_finals USING (game_key)
WHERE phase = 'final' AND all_matched AND outcome = 'won'
GROUP BY game_key

-- A row for each side that scored in a Round of the games whose keys run from $first to $last.
SELECT game_id, round_id, side, points
FROM fact_points
JOIN picked USING (game_key)
WHERE game_key BETWEEN $first AND $last
ORDER BY game_key, round_id, side

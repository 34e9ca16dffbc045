-- A row for each side (player, team or pair) that scored in a Round.
SELECT game_key, round AS round_id, unnest(map_keys(given)) AS side, unnest(map_values(given)) AS points
FROM (SELECT game_key, round, coalesce(ruled_points, points) AS given FROM reveals WHERE status = 'revealed')
ORDER BY game_key, round_id, side

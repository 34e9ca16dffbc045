-- What tells the picked games apart in a list.
SELECT game_key, game_id, label, evening, compared_as AS mode, string_agg(player, ', ' ORDER BY seat) AS players
FROM picked
JOIN picked_seats USING (game_key)
GROUP BY ALL

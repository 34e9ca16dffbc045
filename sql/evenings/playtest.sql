-- How many of the picked games of each mode each named person played. Unnamed seats and AI seats are left out.
SELECT person_id, player, compared_as AS mode, count(*) AS games
FROM picked_seats
JOIN picked USING (game_key)
WHERE NOT ai AND kind != 'unnamed'
GROUP BY ALL

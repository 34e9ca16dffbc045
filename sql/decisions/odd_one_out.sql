-- Marks for fun under Replace (`first`) and under Bonus.
SELECT game_key, person, (settings ->> 'odd_one_out') = 'replace' AS first, 1 AS count, fun AS total
FROM picked_ratings
WHERE (settings ->> 'odd_one_out') != 'off' AND fun NOTNULL

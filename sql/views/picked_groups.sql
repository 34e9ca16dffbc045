-- Each picked game's group: the set of people in it. Games of one group are not independent.
SELECT game_key, bit_xor(hash(person_id)) AS group_id
FROM picked_seats
WHERE NOT ai
GROUP BY game_key

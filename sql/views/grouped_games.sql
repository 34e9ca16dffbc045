-- The picked games, with `group_id`: the set of people in each. Games of one group are not independent.
-- A player who is linked to another person is swapped for them in the fingerprint of who sat down.
WITH swapped AS (
    SELECT game_key, bit_xor(xor(hash(player_id), hash(person_id))) AS swap
    FROM fact_seats
    JOIN people USING (player_id)
    WHERE player_id != person_id AND NOT ai
    GROUP BY game_key
)

SELECT picked.*, xor(seated_group, coalesce(swap, 0)) AS group_id
FROM picked
LEFT JOIN swapped USING (game_key)

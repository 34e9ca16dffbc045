-- What the statistics need to know of each game: its group, and who was in that.
WITH seated AS (
    SELECT game_key, list(hash(person_id)) AS people, coalesce(bool_or(kind = 'unnamed'), false) AS unnamed
    FROM picked_seats
    WHERE NOT ai
    GROUP BY game_key
)

SELECT game_key, group_id, people, unnamed, mode, venue, players, has_ai, proposal
FROM picked
JOIN picked_groups USING (game_key)
JOIN seated USING (game_key)

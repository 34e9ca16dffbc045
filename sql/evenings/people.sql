-- Everyone in the picked games. `new` is for someone who is marked as new to the game, and played on no earlier evening.
WITH earlier AS (
    SELECT coalesce(same_as, player_id) AS person_id
    FROM fact_seats
    JOIN players ON players.id = player_id
    JOIN games ON key = game_key
    WHERE evening < (SELECT min(evening) FROM picked)
)

SELECT
    id,
    name,
    id IN (SELECT player_id FROM latest_records WHERE kind = 'newcomer' AND value) AND id NOT IN (FROM earlier) AS new
FROM players
WHERE id IN (SELECT person_id FROM picked_seats)

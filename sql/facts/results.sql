-- A row for each member of each side, once the game is over. A Medium player belongs to two sides.
WITH by_side AS (
    SELECT game_key, places, scores, unnest(sides) AS members, (generate_subscripts(sides, 1) - 1)::INTEGER AS side
    FROM starts
    WHERE outcome NOTNULL
)

SELECT game_key, side, unnest(members) AS seat, scores[side + 1] AS score, places[side + 1] AS place
FROM by_side
ORDER BY game_key, side, seat

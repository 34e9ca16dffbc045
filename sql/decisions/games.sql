-- What every card knows of a game, in the order of play. Each playtest has its own evenings.
WITH seated AS (
    SELECT game_key, list(hash(person_id) ORDER BY seat) AS people, coalesce(bool_or(kind = 'unnamed'), false) AS unnamed
    FROM picked_seats
    WHERE NOT ai
    GROUP BY game_key
)

SELECT
    game_key,
    game_id,
    dense_rank() OVER (ORDER BY evenings.evening, playtest_id) AS evening,
    row_number() OVER (PARTITION BY evenings.evening, playtest_id ORDER BY started_at, game_key) AS position,
    people,
    unnamed,
    mode,
    settings,
    venue,
    players,
    theme NOTNULL AS themed,
    has_ai,
    proposal,
    simulated
FROM picked
JOIN seated USING (game_key)
JOIN evenings USING (game_key)
ORDER BY evenings.evening, playtest_id, position

-- What every card knows of a game, in the order of play. Each playtest has its own evenings.
-- Its undated games come before all evenings, as one group with a negative number.
WITH seated AS (
    SELECT
        game_key,
        list(hash(person_id) ORDER BY seat) AS people,
        coalesce(list(hash(person_id)) FILTER (kind IS DISTINCT FROM 'unnamed'), []) AS named
    FROM picked_seats
    WHERE NOT ai
    GROUP BY game_key
)

SELECT
    game_key,
    dense_rank() OVER (PARTITION BY picked.evening ISNULL ORDER BY picked.evening, playtest_id)
        * if(picked.evening ISNULL, -1, 1) AS evening,
    row_number() OVER (PARTITION BY picked.evening, playtest_id ORDER BY started_at, game_key) AS position,
    people,
    named,
    mode,
    settings,
    venue,
    players,
    rounds,
    has_ai,
    proposal,
    experiment_id,
    arm,
    simulated,
    source = 'simulated' AS invented  -- by `meld simulate`; the demo's games stand in for people's
FROM picked
JOIN seated USING (game_key)
ORDER BY picked.evening NULLS FIRST, playtest_id, position

-- One page of the picked games. `$search` is part of a player's name, a whole word, or a game's id or label.
-- `$by_length` is 1 for the shortest first, -1 for the longest, and 0 for the latest.
WITH found AS (
    SELECT game_key FROM picked WHERE $search IN ('', game_id, lower(label))
    UNION
    SELECT game_key FROM picked_seats  -- under any of a person's linked names
    WHERE $search != '' AND person_id IN (SELECT person_id FROM people WHERE contains(lower(own_name), $search))
    UNION
    SELECT game_key FROM fact_submissions
    SEMI JOIN open_games USING (game_key)
    WHERE $search != '' AND word = $search AND status = 'accepted' AND round_status = 'revealed'
),

page AS (
    SELECT game_key, started_at, secret, coalesce(fact_outcomes.rounds, picked.rounds) AS length, (SELECT count(*) FROM found) AS found
    FROM picked
    SEMI JOIN found USING (game_key)
    LEFT JOIN fact_outcomes USING (game_key)
    ORDER BY $by_length * length, started_at DESC, game_key DESC
    LIMIT $size OFFSET $skip
),

seated AS (
    SELECT game_key, list(player ORDER BY seat) AS names
    FROM picked_seats
    WHERE game_key IN (SELECT game_key FROM page)
    GROUP BY game_key
),

said AS (
    -- Of four or more players' words, only those that matched.
    SELECT game_key, round_id, list(word ORDER BY seat) AS words
    FROM fact_submissions
    WHERE game_key IN (SELECT game_key FROM page WHERE NOT secret) AND status = 'accepted' AND round_status = 'revealed'
        AND (players <= 3 OR group_size > 1)
    GROUP BY game_key, round_id
)

SELECT
    game_id, label, evening, variant, venue, names, length AS rounds, outcome, why, source, has_ai, excluded, unplayed, found,
    coalesce(words, []) AS words  -- a list for each Round
FROM page
JOIN picked USING (game_key)
JOIN seated USING (game_key)
LEFT JOIN (SELECT game_key, list(words ORDER BY round_id) AS words FROM said GROUP BY game_key) USING (game_key)
ORDER BY $by_length * length, page.started_at DESC, game_key DESC

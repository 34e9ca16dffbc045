-- One page of the picked games, latest first. `$search` is part of a player's name, a whole word, or a game's id or label.
WITH found AS (
    SELECT game_key FROM picked WHERE $search IN ('', game_id, lower(label))
    UNION
    SELECT game_key FROM picked_seats  -- under any of a person's linked names
    WHERE $search != '' AND person_id IN (SELECT coalesce(same_as, id) FROM players WHERE contains(lower(name), $search))
    UNION
    SELECT game_key FROM fact_submissions
    SEMI JOIN open_games USING (game_key)
    WHERE $search != '' AND word = $search AND status = 'accepted' AND round_status = 'revealed'
),

page AS (
    SELECT game_key, started_at, (SELECT count(*) FROM found) AS found
    FROM picked
    SEMI JOIN found USING (game_key)
    ORDER BY started_at DESC, game_key DESC
    LIMIT $size OFFSET $skip
),

seated AS (
    SELECT game_key, list(coalesce(name, 'Unknown') ORDER BY seat) AS names
    FROM fact_seats
    LEFT JOIN players ON players.id = player_id
    WHERE game_key IN (SELECT game_key FROM page)
    GROUP BY game_key
)

SELECT game_id, label, day, variant, venue, names, rounds, outcome, why, source, has_ai, excluded, unplayed, found
FROM page
JOIN picked USING (game_key)
JOIN seated USING (game_key)
ORDER BY page.started_at DESC, game_key DESC

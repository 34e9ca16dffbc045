-- The Rounds of each game with an Ending, before any sudden death and in order: each one's lane, its seconds, and for
-- each seat how many played its word (0 for a miss).
WITH revealed AS (
    SELECT game_key, round_id, list(coalesce(group_size, 0) ORDER BY seat) AS sizes
    FROM fact_submissions
    SEMI JOIN (FROM picked WHERE (settings ->> 'ending') NOTNULL) USING (game_key)
    WHERE status IN ('accepted', 'missed') AND round_status = 'revealed' AND phase != 'sudden_death'
    GROUP BY ALL
)

SELECT
    game_key,
    list(lane ORDER BY round_id) AS lanes,
    list(length_ms / 1000 ORDER BY round_id) AS seconds,
    list(sizes ORDER BY round_id) AS sizes
FROM revealed
JOIN fact_rounds USING (game_key, round_id)
GROUP BY game_key

-- The latest crossed Rounds, with each player's word in the Round before and in that Round.
WITH latest AS (
    SELECT game_key, game_id, round_id
    FROM fact_closeness
    JOIN open_games USING (game_key)
    WHERE crossed
    ORDER BY game_key DESC, round_id DESC
    LIMIT 20
),

steps AS (
    SELECT *, lag(word) OVER (PARTITION BY game_key, seat ORDER BY round_id) || ' → ' || word AS step
    FROM fact_submissions
    WHERE status = 'accepted' AND round_status = 'revealed' AND game_key IN (SELECT game_key FROM latest)
)

SELECT arg_min(step, seat) AS one_player, arg_max(step, seat) AS the_other, round, game_id
FROM steps
JOIN latest USING (game_key, round_id)
GROUP BY game_key, game_id, round_id, round
ORDER BY game_key DESC, round_id DESC

-- How fast each game with an Ending was scored: its `top_score`, and the `matches` that scored for its average side,
-- in its `minutes` on the game clock. Those are worked out for a Reveal pause of `$pause` seconds.
WITH played AS (
    SELECT game_key, count(*) / count(DISTINCT lane) AS rounds
    FROM fact_rounds
    SEMI JOIN picked USING (game_key)
    WHERE status = 'revealed' AND phase != 'sudden_death'
    GROUP BY game_key
),

sides AS (
    SELECT game_key, sum(points) AS score, count_if(points > 0) AS matches
    FROM fact_points
    SEMI JOIN picked USING (game_key)
    GROUP BY game_key, side
)

SELECT
    game_key,
    greatest(clock_ms / 60000 + ($pause - (settings ->> 'reveal_seconds')::INTEGER) * (played.rounds - 1) / 60, 0.01)
        AS minutes,
    coalesce(max(score), 0)::INTEGER AS top_score,
    coalesce(sum(matches), 0)::INTEGER AS matches
FROM picked
JOIN played USING (game_key)
LEFT JOIN sides USING (game_key)
WHERE (settings ->> 'ending') NOTNULL AND clock_ms > 0 AND coalesce(settings ->> 'odd_one_out', 'off') = 'off'
GROUP BY ALL

-- Each moment on the game clock at which the top score rose or was equalled, from the points that were recorded.
-- `leader` is the side alone in front from then on, or -1 for a tie.
WITH running AS (
    SELECT
        game_key,
        side,
        clock_ms + length_ms AS at_ms,
        sum(points) OVER (PARTITION BY game_key, side ORDER BY round_id)::INTEGER AS score
    FROM new_points
    JOIN new_rounds USING (game_key, round_id)
    WHERE length_ms NOTNULL AND points > 0
),

moments AS (
    SELECT
        game_key,
        at_ms,
        max(score) AS top,
        arg_max(side, (score, side)) = arg_max(side, (score, -side)) AS alone,
        arg_max(side, score) AS side,
        coalesce(max(max(score)) OVER earlier, 0) AS top_before
    FROM running
    GROUP BY game_key, at_ms
    WINDOW earlier AS (PARTITION BY game_key ORDER BY at_ms ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
)

SELECT game_key, at_ms, top, CASE WHEN alone AND top > top_before THEN side ELSE -1 END AS leader
FROM moments
WHERE top >= top_before
ORDER BY game_key, at_ms

-- Minutes on the game clock until someone had each Target, in games with no Target or one at least as high.
-- A game that stopped short is censored: `total` is how long it ran, and `done` the part of the way that it got.
WITH scored AS (
    SELECT
        game_key,
        clock_ms,
        CASE WHEN (settings ->> 'ending') != 'timer' THEN (settings ->> 'target')::INTEGER END AS played
    FROM picked
    WHERE mode IN $modes::VARCHAR[] AND clock_ms > 0 AND coalesce(settings ->> 'odd_one_out', 'off') = 'off'
),

targets AS (
    SELECT unnest($ladder::INTEGER[]) AS value UNION SELECT played FROM scored WHERE played NOTNULL
)

SELECT
    game_key,
    value,
    played,
    1 AS count,
    coalesce(min(at_ms) FILTER (top >= value), clock_ms) / 60000 AS total,
    least(coalesce(max(top), 0) / value, 1) AS done
FROM scored
LEFT JOIN leading_scores USING (game_key)
JOIN targets ON value <= coalesce(played, value)
GROUP BY game_key, value, played, clock_ms

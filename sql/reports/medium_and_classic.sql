-- Of the pairs that reached a first, second or third try, how many matched on it.
WITH tries AS (
    SELECT unit, mode, venue, attempt, all_matched, coalesce(ruled_same, false) AS ruled_same
    FROM fact_rounds
    JOIN compared_games USING (game_key)
    WHERE status = 'revealed' AND attempt <= 3 AND mode IN ('medium', 'classic_pair')
),

counted AS (
    SELECT
        attempt,
        CASE
            WHEN mode = 'medium' THEN 'Medium, same words only'
            WHEN venue = 'recorded' THEN 'Classic Pair, imported (no Seed)'
            ELSE 'Classic Pair'
        END AS game,
        unit,
        all_matched AS matched
    FROM tries
    UNION ALL
    SELECT attempt, 'Medium, with rulings', unit, all_matched OR ruled_same FROM tries WHERE mode = 'medium'
)

SELECT attempt, game, unit, count(*) FILTER (matched) AS matched, count(*) AS reached
FROM counted
GROUP BY ALL

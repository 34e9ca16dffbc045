-- Of the pairs that reached a first, second or third try, how many matched on it. Games with a toggle on are left out.
WITH tries AS (
    SELECT game_key, unit, title, cards, venue, attempt, all_matched, coalesce(ruled_same, false) AS ruled_same
    FROM fact_rounds
    JOIN compared_games USING (game_key)
    JOIN mode_traits USING (mode)
    WHERE status = 'revealed' AND attempt <= 3
),

counted AS (
    SELECT
        attempt,
        title || CASE WHEN cards THEN ', same words only' WHEN venue = 'recorded' THEN ', imported (no Seed)' ELSE '' END AS game,
        game_key,
        unit,
        all_matched AS matched
    FROM tries
    UNION ALL
    SELECT attempt, title || ', with rulings', game_key, unit, all_matched OR ruled_same FROM tries WHERE cards
)

SELECT attempt, game, game_key, unit, count(*) FILTER (matched) AS matched, count(*) AS reached FROM counted GROUP BY ALL

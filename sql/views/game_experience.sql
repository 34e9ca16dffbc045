-- Whether each game was on the first evening of all, some or none of its people. Filters do not change who is new.
WITH seated AS (
    SELECT game_key, kind, evening = min(evening) OVER (PARTITION BY hash(coalesce(same_as, player_id))) AS is_new
    FROM fact_seats
    JOIN games ON key = game_key
    JOIN players ON players.id = player_id
    WHERE NOT ai
)

SELECT
    game_key,
    CASE
        WHEN bool_or(kind = 'unnamed' OR is_new ISNULL) THEN 'unknown'
        WHEN bool_and(is_new) THEN 'first_time'
        WHEN bool_or(is_new) THEN 'mixed'
        ELSE 'returning'
    END AS experience
FROM seated
GROUP BY game_key

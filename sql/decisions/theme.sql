-- Turns of Themed games in which a word was refused as off-Theme, and those where that was overruled.
WITH turns AS (
    SELECT game_key, round_id, seat, bool_or(refusal = 'off_theme') AS refused, bool_or(overruled) AS overruled
    FROM fact_submissions
    JOIN picked USING (game_key)
    WHERE theme NOTNULL AND venue != 'recorded' AND coalesce(settings ->> 'theme_check', 'judge') = 'judge'
    GROUP BY ALL
)

SELECT game_key, count(*) AS count, count(*) FILTER (refused) AS total, count(*) FILTER (overruled) AS overruled
FROM turns
JOIN picked_seats USING (game_key, seat)
WHERE NOT ai
GROUP BY ALL

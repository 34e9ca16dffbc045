-- Turns of Themed games in which a word was refused as off-Theme, and (`aside`) those where that was overruled.
WITH turns AS (
    SELECT game_key, round_id, seat, bool_or(refusal = 'off_theme') AS refused, bool_or(overruled) AS overruled
    FROM fact_submissions
    JOIN picked USING (game_key)
    WHERE theme NOTNULL AND venue != 'recorded'
    GROUP BY ALL
)

SELECT
    game_key,
    hash(person_id) AS person,
    count(*) AS count,
    count(*) FILTER (refused) AS total,
    count(*) FILTER (overruled) AS aside
FROM turns
JOIN picked_seats USING (game_key, seat)
WHERE NOT ai
GROUP BY ALL

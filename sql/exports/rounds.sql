-- A row a Round, voided and open ones included, of the games whose keys run from $first to $last.
WITH seated AS (
    SELECT game_key, game_id, mode, source, list(player ORDER BY seat) AS names
    FROM shown_seats
    WHERE game_key BETWEEN $first AND $last
    GROUP BY ALL
)

SELECT * REPLACE (with_names(why, names) AS why), clock_ms / 1000 AS clock_seconds, length_ms / 1000 AS seconds
FROM fact_rounds
JOIN seated USING (game_key)
WHERE game_key BETWEEN $first AND $last
ORDER BY game_key, round_id

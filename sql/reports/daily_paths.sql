-- The words of one day's latest twelve Daily Meld games, a row a Round. Without `$day`, of the latest day.
WITH days AS (FROM dated_rounds),

latest AS (
    SELECT game_key, any_value(seed) AS seed
    FROM days
    WHERE day = coalesce($day::DATE, (SELECT max(day) FROM days))
    GROUP BY game_key
    ORDER BY game_key DESC
    LIMIT 12
),

pairs AS (
    SELECT game_key, row_number() OVER (ORDER BY game_key) || '. ' || string_agg(player, ' & ' ORDER BY seat) AS pair
    FROM picked_seats
    SEMI JOIN latest USING (game_key)
    GROUP BY game_key
)

SELECT
    days.day,
    latest.seed,
    pair,
    round,
    arg_min(word, seat) AS word,
    arg_max(word, seat) AS other_word,
    all_matched AS matched,
    game_id
FROM fact_submissions
JOIN latest USING (game_key)
JOIN days USING (game_key, round_id)
JOIN pairs USING (game_key)
JOIN picked USING (game_key)
WHERE status = 'accepted'
GROUP BY game_key, days.day, latest.seed, pair, round, all_matched, game_id
ORDER BY game_key, round

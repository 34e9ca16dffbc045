-- Why turns are not among sql/views/timed_turns.sql. Each is counted once, under the first reason that applies.
WITH judged AS (
    SELECT
        game_key,
        CASE
            WHEN ms ISNULL THEN 'not_timed'
            WHEN (game_key, seat) IN (SELECT (game_key, seat) FROM fact_seats WHERE ai) THEN 'other'
            WHEN seen_early THEN 'seen_early'
            WHEN interrupted THEN 'interrupted'
            WHEN round_status = 'revealed' OR void_reason IN ('buzzer', 'after_end') THEN 'counted'
            ELSE 'other'
        END AS fate
    FROM fact_submissions
    WHERE status IN ('accepted', 'missed')
)

SELECT
    mode,
    venue,
    count(*) AS turns,
    count(*) FILTER (fate = 'counted') AS counted,
    count(*) FILTER (fate = 'seen_early') AS seen_early,
    count(*) FILTER (fate = 'interrupted') AS interrupted,
    count(*) FILTER (fate = 'not_timed') AS not_timed,
    count(*) FILTER (fate = 'other') AS other
FROM judged
JOIN compared_games USING (game_key)
GROUP BY ALL
ORDER BY ALL

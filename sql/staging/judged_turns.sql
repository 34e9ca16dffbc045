-- Each finished turn, with its `fate`: counted as evidence on answer time, or the first reason why not.
SELECT
    game_key,
    round_id,
    seat,
    seq,
    player_id,
    status,
    ms,
    CASE
        WHEN ms ISNULL THEN 'not_timed'
        WHEN ai THEN 'other'
        WHEN seen_early THEN 'seen_early'
        WHEN interrupted THEN 'interrupted'
        WHEN round_status = 'revealed' OR void_reason IN ('buzzer', 'after_end') THEN 'counted'
        ELSE 'other'
    END AS fate
FROM new_submissions
JOIN new_seats USING (game_key, seat)
WHERE status IN ('accepted', 'missed')

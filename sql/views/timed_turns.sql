-- The turns that are evidence on answer time: measured, a person's or a simulated player's, neither interrupted nor
-- with references seen early, and not in a Round that was broken off. A turn that timed out is censored at `seconds`.
SELECT
    game_key,
    round_id,
    seat,
    person_id,
    mode,
    venue,
    picked.players AS room_size,
    round_seconds,
    ms / 1000 AS seconds,
    status = 'accepted' AS answered
FROM fact_submissions
JOIN picked USING (game_key)
JOIN picked_seats USING (game_key, seat)
WHERE status IN ('accepted', 'missed')
    AND ms NOTNULL
    AND NOT (seen_early OR interrupted OR ai)
    AND (round_status = 'revealed' OR void_reason IN ('buzzer', 'after_end'))

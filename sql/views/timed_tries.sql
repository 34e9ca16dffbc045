-- The turns, of any game and seat, whose time says something: measured, neither interrupted nor with references seen
-- early, and not in a Round that was broken off. A turn that timed out is censored at `ms`.
SELECT game_key, round_id, seat, ms, status = 'accepted' AS answered
FROM fact_submissions
WHERE status IN ('accepted', 'missed')
    AND ms NOTNULL
    AND NOT (seen_early OR interrupted)
    AND (round_status = 'revealed' OR void_reason IN ('buzzer', 'after_end'))

-- The turns whose time says something: a person's or a simulated player's, measured, neither interrupted nor with
-- references seen early, and not in a Round that was broken off. A turn that was not `answered` is censored at `ms`.
SELECT
    game_key,
    round_id,
    seat,
    hash(player_id) AS player,
    ms,
    -- Rounded up to steps that hold every Round Timer, so that a curve is exact at each step.
    (ceil(ms / step) * step)::BIGINT AS by_ms,
    status = 'accepted' AS answered
FROM (SELECT *, CASE WHEN ms <= 10000 THEN 250 WHEN ms <= 120000 THEN 1000 ELSE 30000 END AS step FROM judged_turns)
WHERE fate = 'counted'
ORDER BY game_key, seq

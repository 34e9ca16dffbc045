-- Games that the buzzer ended, voiding a Round. They are `complete` if everyone had answered in it.
WITH waiting AS (
    SELECT game_key, round_id, players - count(seat) AS unanswered
    FROM (SELECT game_key, round_id, players FROM fact_rounds SEMI JOIN picked USING (game_key) WHERE void_reason = 'buzzer')
    LEFT JOIN (
        SELECT game_key, round_id, seat FROM fact_submissions WHERE void_reason = 'buzzer' AND status IN ('accepted', 'missed')
    ) USING (game_key, round_id)
    GROUP BY game_key, round_id, players
)

SELECT game_key, max(unanswered) = 0 AS complete
FROM waiting
JOIN picked USING (game_key)
WHERE mode IN ('points', 'duos') AND outcome IN ('won', 'draw')
GROUP BY game_key

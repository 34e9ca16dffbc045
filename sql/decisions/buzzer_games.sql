-- Games that the buzzer ended, voiding a Round. They are `complete` if everyone had answered in it.
SELECT game_key, unanswered_at_buzzer = 0 AS complete
FROM fact_counts
JOIN picked USING (game_key)
WHERE unanswered_at_buzzer NOTNULL AND outcome IN ('won', 'draw')

-- Each Final that two people raced on equal terms, and whether the one who usually answers faster won it.
WITH deciding AS (
    SELECT game_key, max(round_id) AS round_id
    FROM fact_rounds
    JOIN picked USING (game_key)
    WHERE end_reason = 'final' AND 'final' NOT IN house_rules AND status = 'revealed'
    GROUP BY game_key
)

SELECT game_key, arg_min(seat, usual_seconds) = arg_min(seat, seconds) AS faster_won
FROM timed_turns
JOIN deciding USING (game_key, round_id)
JOIN usual_speeds USING (game_key, seat)
GROUP BY game_key
HAVING count(DISTINCT usual_seconds) = 2

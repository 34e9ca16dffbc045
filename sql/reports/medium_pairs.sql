-- Each pair of people's points in Medium, by the turn, since twists and player counts give pairs more or fewer turns.
WITH partners AS (
    SELECT game_key, phase_number AS turn, min(seat) AS seat_a, max(seat) AS seat_b
    FROM fact_submissions
    JOIN fact_rounds USING (game_key, round_id)
    WHERE fact_submissions.phase = 'turn' AND attempt = 1 AND game_key IN (SELECT game_key FROM picked WHERE mode = 'medium')
    GROUP BY ALL
),

scored AS (
    SELECT
        least(a.person_id, b.person_id) AS first_id,
        greatest(a.person_id, b.person_id) AS second_id,
        count(DISTINCT game_key) AS games,
        count(*) AS turns,
        sum(coalesce(4 - attempt, 0))::BIGINT AS points
    FROM medium_turns
    JOIN partners USING (game_key, turn)
    JOIN picked_seats AS a USING (game_key)
    JOIN picked_seats AS b USING (game_key)
    WHERE a.seat = seat_a AND b.seat = seat_b
    GROUP BY ALL
    ORDER BY turns DESC, points DESC, first_id, second_id
    LIMIT 1000
)

SELECT
    array_to_string(list_sort([coalesce(a.name, 'Unknown'), coalesce(b.name, 'Unknown')]), ' & ') AS pair,
    games,
    turns,
    points,
    points / turns AS points_a_turn
FROM scored
LEFT JOIN players AS a ON a.id = first_id
LEFT JOIN players AS b ON b.id = second_id
ORDER BY turns DESC, points DESC, pair

-- Each pair of people's points in Medium, by the turn, since twists and player counts give pairs more or fewer turns.
WITH partnered AS (
    SELECT game_key, attempt, coalesce(a.person_id, player_a) AS person_a, coalesce(b.person_id, player_b) AS person_b
    FROM fact_medium_turns
    SEMI JOIN picked USING (game_key)
    LEFT JOIN people AS a ON a.player_id = player_a
    LEFT JOIN people AS b ON b.player_id = player_b
    WHERE player_a NOTNULL
),

scored AS (
    SELECT
        least(person_a, person_b) AS first_id,
        greatest(person_a, person_b) AS second_id,
        count(DISTINCT game_key) AS games,
        count(*) AS turns,
        sum(coalesce(4 - attempt, 0))::BIGINT AS points
    FROM partnered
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
LEFT JOIN people AS a ON a.player_id = first_id
LEFT JOIN people AS b ON b.player_id = second_id
ORDER BY turns DESC, points DESC, pair

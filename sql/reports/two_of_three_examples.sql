-- The latest Triangles Rounds in which exactly two matched.
WITH latest AS (
    SELECT game_key, game_id, round_id
    FROM fact_rounds
    JOIN classic_trios USING (game_key)
    WHERE largest_group = 2
    ORDER BY game_key DESC, round_id DESC
    LIMIT 20
)

SELECT
    any_value(reference_words) AS bridging,
    any_value(word) FILTER (group_size = 2) AS two_said,
    any_value(word) FILTER (group_size = 1) AS third_said,
    round,
    game_id
FROM fact_submissions
JOIN latest USING (game_key, round_id)
WHERE status = 'accepted'
GROUP BY game_key, game_id, round
ORDER BY game_key DESC, round DESC

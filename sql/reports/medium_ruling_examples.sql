-- The latest answers that the table ruled to mean the same.
WITH latest AS (
    SELECT game_key, game_id, round_id
    FROM fact_rounds
    JOIN picked USING (game_key)
    WHERE ruled_same
    ORDER BY game_key DESC, round_id DESC
    LIMIT 20
)

SELECT any_value(reference_words) AS clues, min(word) AS answer, max(word) AS other_answer, round, game_id
FROM fact_submissions
JOIN latest USING (game_key, round_id)
WHERE status = 'accepted'
GROUP BY game_key, game_id, round_id, round
ORDER BY game_key DESC, round_id DESC

-- The Round in which each word was used up (U-7), as a Seed or by a player. In Medium that lasts for one `turn`.
WITH appearances AS (
    SELECT game_key, round_id, word, true AS played
    FROM new_submissions
    WHERE status = 'accepted' AND round_status = 'revealed' AND flag IS DISTINCT FROM 'filtered'
    UNION ALL
    SELECT game_key, round_id, seed, false FROM new_rounds WHERE seed NOTNULL
)

SELECT
    game_key,
    lane,
    CASE WHEN phase = 'turn' THEN phase_number ELSE 0 END AS turn,
    word,
    min(round_id) AS round_id,
    arg_min(played, (round_id, played)) AS played
FROM appearances
JOIN new_rounds USING (game_key, round_id)
GROUP BY ALL

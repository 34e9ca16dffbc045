-- A row for each word that made a match in a game, first in `round`. Both words of a ruling count.
WITH judged AS (
    SELECT
        game_key,
        word,
        new_submissions.round,
        CASE
            WHEN ruled_same THEN true
            WHEN ends_on_match THEN all_matched  -- two of three is no match (T-4)
            WHEN teams THEN match_group NOTNULL
                AND count(*) OVER (PARTITION BY game_key, round_id, match_group, seat // len(sides[1])) > 1
            ELSE match_group NOTNULL
        END AS matched
    FROM new_submissions
    JOIN new_rounds USING (game_key, round_id)
    JOIN starts USING (game_key)
    LEFT JOIN mode_traits USING (mode)
    WHERE new_submissions.status = 'accepted' AND round_status = 'revealed'
)

SELECT game_key, word, min(round) AS round
FROM judged
WHERE matched
GROUP BY ALL
ORDER BY ALL

-- Refused tries by reason, out of all tries in refereed games. Imported games were not refereed.
WITH refereed AS (
    SELECT game_key FROM picked WHERE venue != 'recorded'
),

refused AS (
    SELECT refusal AS reason, count(*) AS refused, list(game_key) FILTER ($traced) AS game_keys
    FROM fact_submissions
    SEMI JOIN refereed USING (game_key)
    WHERE status = 'refused'
    GROUP BY refusal
)

SELECT reason, refused, tries, refused / tries AS share, game_keys
FROM refused, (SELECT sum(tries)::BIGINT AS tries FROM fact_counts SEMI JOIN refereed USING (game_key))
ORDER BY refused DESC, reason

-- Refused tries by reason, out of all tries in refereed games. Imported games were not refereed.
WITH tried AS (
    SELECT refusal AS reason, count(*) AS refused
    FROM fact_submissions
    WHERE game_key IN (SELECT game_key FROM picked WHERE venue != 'recorded')
        AND status != 'missed'
        AND NOT (overruled AND status != 'refused')  -- An overruled word was typed once.
    GROUP BY ALL
)

SELECT reason, refused, sum(refused) OVER ()::BIGINT AS tries, refused / tries AS share
FROM tried
QUALIFY reason NOTNULL
ORDER BY refused DESC, reason

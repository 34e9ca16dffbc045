-- How often each kind of mishap happened in each game. A pause that the facilitator asked for is none, unless it cut
-- off a turn.
WITH happened AS (
    SELECT game_key, 'interrupted turn' AS mishap
    FROM (SELECT DISTINCT game_key, round_id, seat FROM fact_submissions WHERE interrupted)
    UNION ALL
    SELECT game_key, 'out-of-touch turn'
    FROM (SELECT DISTINCT game_key, round_id, seat FROM fact_submissions WHERE fate = 'away')
    UNION ALL
    SELECT game_key, 'automatic pause'
    FROM events
    WHERE game_key IN (SELECT game_key FROM picked) AND type = 'game_paused'
        AND CASE WHEN type = 'game_paused' THEN (payload ->> 'reason') != 'facilitator' END
    UNION ALL
    SELECT game_key, 'voided Round' FROM fact_rounds WHERE void_reason = 'facilitator'
    UNION ALL
    SELECT game_key, 'leaver' FROM fact_seats WHERE has_left
    UNION ALL
    SELECT game_key, 'appeal' FROM events WHERE type = 'refusal_appealed'
    UNION ALL
    SELECT game_key, 'retyped word' FROM fact_submissions WHERE status = 'retyped'
    UNION ALL
    SELECT game_key, outcome || ' game' FROM picked WHERE outcome IN ('unfinished', 'running')
)

SELECT mishap, game_id, count(*) AS times
FROM happened
JOIN picked USING (game_key)
GROUP BY ALL
ORDER BY mishap

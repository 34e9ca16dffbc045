-- In the latest games with slips: how many were typed, the mean seconds a slip from "all are in" to the Reveal, and the
-- mean seconds from a Reveal to the next Round. A Round with a pause, or a gap of over three minutes, is left out.
WITH steps AS (
    SELECT
        type,
        lag(type) OVER in_order AS type_before,
        len(json_keys(lag(payload, 2) OVER in_order, 'references')) AS slips,
        epoch(wall_time) - epoch(lag(wall_time) OVER in_order) AS seconds
    FROM events
    SEMI JOIN (FROM latest_played WHERE venue = 'slips') USING (game_key)
    WHERE type IN ('round_opened', 'slips_collected', 'round_revealed', 'game_paused')
    WINDOW in_order AS (PARTITION BY game_key ORDER BY seq)
),

marked AS (
    SELECT *, type = 'round_revealed' AND type_before = 'slips_collected' AND slips > 0 AS typing
    FROM steps
    WHERE seconds BETWEEN 0 AND 180
)

SELECT
    coalesce(sum(slips) FILTER (typing), 0)::INTEGER,
    sum(seconds) FILTER (typing) / sum(slips) FILTER (typing),
    avg(seconds) FILTER (type = 'round_opened' AND type_before = 'round_revealed')
FROM marked

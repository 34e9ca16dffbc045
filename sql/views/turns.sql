-- The game log: a row for each turn of a revealed Round of the picked games, misses included.
WITH tries AS (
    FROM fact_submissions SEMI JOIN chosen USING (game_key) WHERE round_status = 'revealed'
),

refusals AS (
    SELECT game_key, round_id, seat, count(*) AS refusals FROM tries WHERE status = 'refused' GROUP BY ALL
),

earned AS (
    SELECT game_key, round_id, unnest(sides[side + 1]) AS seat, points AS earned FROM fact_points JOIN picked USING (game_key)
),

nearly AS (
    SELECT DISTINCT game_key, round_id, unnest([seat_a, seat_b]) AS seat, true AS nearly FROM fact_near_misses
),

finished AS (
    SELECT
        game_key,
        round_id,
        tries.round,
        tries.phase,
        seat,
        seed,
        reference_words,
        word,
        CASE WHEN tries.status = 'accepted' THEN ms / 1000 END AS seconds,
        coalesce(group_size > 1 OR ruled_same, false) AS matched,
        group_size,
        tries.safe,
        slip_order,
        CASE WHEN scored THEN coalesce(earned, 0) END AS points,
        coalesce(nearly, false) AS near_miss,
        timed,
        tries.status = 'missed' AND round_seconds NOTNULL AS timed_out,
        coalesce(refusals, 0)::INTEGER AS refused
    FROM tries
    JOIN fact_rounds USING (game_key, round_id)
    JOIN (SELECT game_key, round_seconds, scored FROM picked JOIN mode_traits USING (mode)) USING (game_key)
    LEFT JOIN refusals USING (game_key, round_id, seat)
    LEFT JOIN earned USING (game_key, round_id, seat)
    LEFT JOIN nearly USING (game_key, round_id, seat)
    WHERE tries.status IN ('accepted', 'missed')
)

SELECT
    *,
    CASE lag(matched) OVER (PARTITION BY game_key, seat ORDER BY round_id)
        WHEN true THEN 'matched' WHEN false THEN 'unmatched' ELSE 'none'
    END AS previous
FROM finished

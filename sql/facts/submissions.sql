-- A row for every try and every miss. `status` is accepted, refused, missed, retyped (a slip that the player was
-- allowed to type again) or withdrawn (the player left before the Reveal). Only accepted words were played, and only
-- those whose `round_status` is revealed were seen.
WITH turns AS (
    SELECT
        game_key,
        round,
        seat,
        row_number() OVER (PARTITION BY game_key, round ORDER BY min(seq)) AS turn_order,
        coalesce(bool_or(seen_early), false) AS seen_early,
        bool_or(type = 'turn_interrupted') AS interrupted,
        bool_or(type = 'turn_away') AS away,
        coalesce(max(seq) FILTER (type = 'retype_allowed'), 0) AS retyped_at,
        max(seq) FILTER (type = 'refusal_overruled') AS overruled_at,
        max(seq) FILTER (type = 'word_refused') AS last_refusal
    FROM turn_events
    GROUP BY game_key, round, seat
),

walked_out AS (
    SELECT DISTINCT game_key, round, seat, true AS withdrawn
    FROM reveals
    JOIN leavings USING (game_key)
    WHERE left_at BETWEEN opened_seq AND coalesce(revealed_seq, voided_seq)
),

tries AS (
    SELECT
        tried.* EXCLUDE (seen_early),
        turns.* EXCLUDE (game_key, round, seat),
        CASE
            WHEN type = 'word_refused' THEN 'refused'
            WHEN seq < retyped_at THEN 'retyped'
            WHEN withdrawn THEN 'withdrawn'
            WHEN type = 'turn_missed' THEN 'missed'
            ELSE 'accepted'
        END AS try_status
    FROM turn_events AS tried
    JOIN turns USING (game_key, round, seat)
    LEFT JOIN walked_out USING (game_key, round, seat)
    WHERE type IN ('word_accepted', 'word_refused', 'turn_missed')
)

SELECT
    game_key,
    round AS round_id,
    number AS round,
    seat,
    seq,
    try_status AS status,
    reveals.status AS round_status,
    void_reason,
    phase,
    word,
    text AS typed,
    ms,
    reason AS refusal,
    flag,
    coalesce(seq = overruled_at + 1 OR (seq = last_refusal AND seq < overruled_at), false) AS overruled,
    array_to_string("references"[seat], ' + ') AS reference_words,
    CASE WHEN try_status = 'accepted' AND reveals.status = 'revealed'
        THEN coalesce([len(members) FOR members IN groups IF seat IN members][1], 1)
    END::INTEGER AS group_size,
    -- The group's first seat. Its words may be spelt differently, so only this says who matched whom.
    CASE WHEN group_size > 1 THEN [members[1] FOR members IN groups IF seat IN members][1] END AS match_group,
    coalesce(try_status IN ('accepted', 'missed') AND reveals.status = 'revealed' AND seat IN safe, false) AS safe,
    cardinality("references")::INTEGER AS players,
    turn_order::INTEGER AS turn_order,  -- from 1; it says who went first only on one keyboard
    CASE WHEN try_status = 'accepted' THEN list_position("order", seat) END::INTEGER AS slip_order,  -- from 1, if given
    seen_early,
    interrupted,
    away,  -- the player's phone was out of touch during the turn
    -- Of a finished turn: counted as evidence on answer time, or the first reason why not.
    CASE
        WHEN try_status NOT IN ('accepted', 'missed') THEN NULL
        WHEN ms ISNULL THEN 'not_timed'
        WHEN ai THEN 'other'
        WHEN seen_early THEN 'seen_early'
        WHEN interrupted THEN 'interrupted'
        WHEN away THEN 'away'
        WHEN reveals.status = 'revealed' THEN 'counted'  -- Only the quick beat the buzzer of a Round that it voids.
        ELSE 'other'
    END AS fate,
    fate IS NOT DISTINCT FROM 'counted' AS timed,
    wall_time
FROM tries
JOIN reveals USING (game_key, round)
JOIN (SELECT game_key, seat, ai FROM new_seats) USING (game_key, seat)
ORDER BY game_key, seq

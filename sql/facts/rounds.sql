-- A row a Round. `round_id` is unique in the game; `round` counts the lane's revealed Rounds, so a voided Round
-- shares it with the next; `attempt` counts within the phase (Stage, Leg, Medium turn, sudden death).
WITH answered AS (
    SELECT game_key, round, count(DISTINCT seat) FILTER (type = 'word_accepted') AS words
    FROM turn_events
    GROUP BY ALL
),

sized AS (
    SELECT
        *,
        cardinality("references")::INTEGER AS players,
        CASE WHEN status = 'revealed' THEN [len(members) FOR members IN coalesce(groups, [])] END AS sizes
    FROM reveals
)

SELECT
    game_key,
    round AS round_id,
    number AS round,
    lane,
    phase,
    phase_number,
    attempt,
    status,  -- revealed, voided or open
    void_reason,
    seed,
    coalesce(general_seed, false) AS general_seed,
    clock_ms,
    coalesce(length_ms, void_length_ms) AS length_ms,
    players,
    coalesce(words, 0)::INTEGER AS words,
    len(sizes)::INTEGER AS match_groups,
    CASE WHEN status = 'revealed' THEN coalesce(sizes[1], 1) END::INTEGER AS largest_group,
    CASE WHEN status = 'revealed' THEN coalesce(list_sum([n * (n - 1) // 2 FOR n IN sizes]), 0) END::INTEGER AS matched_pairs,
    coalesce(sizes[1] = players, false) AS all_matched,
    ruled_same,
    coalesce(replay, false) AS replay,
    array_to_string(why, ' ') AS why,  -- {2} stands for the player in seat 2
    opened_at,
    coalesce(revealed_at, voided_at) AS closed_at
FROM sized
LEFT JOIN answered USING (game_key, round)
ORDER BY game_key, round_id

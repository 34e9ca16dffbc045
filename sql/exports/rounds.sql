-- A row a Round, voided and open ones included, of the games whose keys run from $first to $last.
WITH seated AS (
    SELECT game_key, game_id, mode, source, list(player ORDER BY seat) AS names
    FROM shown_seats
    WHERE game_key BETWEEN $first AND $last
    GROUP BY ALL
)

SELECT
    game_id,
    mode,
    source,
    round,
    round_id,
    lane,
    phase,
    phase_number,
    attempt,
    status,
    void_reason,
    seed,
    general_seed,
    clock_ms / 1000 AS clock_seconds,
    length_ms / 1000 AS seconds,
    players,
    words,
    match_groups,
    largest_group,
    matched_pairs,
    all_matched,
    ruled_same,
    replay,
    with_names(why, names) AS why,
    opened_at,
    closed_at
FROM fact_rounds
JOIN seated USING (game_key)
WHERE game_key BETWEEN $first AND $last
ORDER BY game_key, round_id

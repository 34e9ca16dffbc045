-- A row for every try and every miss in the games whose keys run from $first to $last.
SELECT
    game_id,
    mode,
    source,
    round,
    round_id,
    seat,
    player_id,
    player,
    coalesce(word, lower(trim(typed))) AS word,
    typed,
    status,
    refusal,
    flag,
    overruled,
    ms / 1000 AS seconds,
    round_status,
    phase,
    reference_words,
    group_size,
    safe,
    turn_order,
    seen_early,
    interrupted,
    seq,
    wall_time
FROM fact_submissions
JOIN shown_seats USING (game_key, seat)
WHERE game_key BETWEEN $first AND $last
ORDER BY game_key, seq

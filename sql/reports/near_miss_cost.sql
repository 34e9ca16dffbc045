-- A row for each game with a near-miss: its first, and the Rounds from there to the end of that run (facts/runs.sql).
-- Outside a run, `rounds_after` is null. `mode_games` counts the games of that mode, with a near-miss or without.
WITH played AS (
    SELECT game_key, game_id, label, evening, compared_as AS mode FROM picked WHERE rounds > 0 AND NOT secret
),

earliest AS (
    SELECT game_key, unnest(min({'round_id': round_id, 'a': seat_a, 'b': seat_b, 'kind': kind, 'word': word_a, 'other_word': word_b}))
    FROM fact_near_misses
    SEMI JOIN played USING (game_key)
    -- What the table ruled to be a match cost nothing.
    ANTI JOIN (FROM fact_runs WHERE matched AND near_miss) USING (game_key, round_id)
    GROUP BY game_key
)

SELECT
    mode, mode_games, coalesce(label, evening::VARCHAR, 'Undated') AS which, kind, word, other_word,
    step AS round, steps - step AS rounds_after, run_matched AS matched, game_id, if($traced, [game_key], []) AS game_keys
FROM earliest
JOIN played USING (game_key)
JOIN (SELECT mode, count(*) AS mode_games FROM played GROUP BY mode) USING (mode)
LEFT JOIN (FROM fact_runs WHERE near_miss) USING (game_key, round_id)
ORDER BY game_key DESC

-- A row for each Round of a run, in which the same players bridge their words until they all match: a Classic game, a
-- link, a Leg, a Final or a Medium turn. `run` is its first Round's id, and `step` counts its Rounds from 1.
WITH played AS (
    SELECT game_key, round_id, lane, phase, phase_number, all_matched OR coalesce(ruled_same, false) AS matched
    FROM new_rounds
    JOIN starts USING (game_key)
    -- As in waits.sql, where these are the waits that players have together.
    WHERE status = 'revealed' AND phase NOT IN ('stage', 'sudden_death')
        AND NOT (phase = 'play' AND (settings ->> 'round_seconds') NOTNULL)
    -- A match that is replayed has ended the run all the same.
    QUALIFY round_id <= coalesce(min(round_id) FILTER (matched) OVER (PARTITION BY game_key, lane, phase, phase_number), round_id)
)

SELECT
    game_key,
    round_id,
    phase,
    min(round_id) OVER whole AS run,
    (row_number() OVER in_order)::INTEGER AS step,
    (count(*) OVER whole)::INTEGER AS steps,
    matched,
    bool_or(matched) OVER whole AS run_matched,
    lead(matched) OVER in_order AS next_matched,
    CASE WHEN matched THEN 0 WHEN similarity NOTNULL THEN least(1, 1 - similarity) END::FLOAT AS distance,
    distance <= 0.6 AS close,  -- the upper three bands of distances.sql
    crossed,
    coalesce(form_pairs + spelling_pairs + meaning_pairs > 0, false) AS near_miss,
    (game_key, round_id) IN (SELECT (game_key, round_id) FROM new_dodges) AS dodged
FROM played
LEFT JOIN new_closeness USING (game_key, round_id)
WINDOW whole AS (PARTITION BY game_key, lane, phase, phase_number), in_order AS (whole ORDER BY round_id)
ORDER BY game_key, round_id

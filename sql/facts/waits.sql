-- How many Rounds each wait for a match took, with its first Round and the `seats` that waited. One that was not
-- `matched` is censored after `rounds`. Sudden death is left out.
WITH shown AS (
    SELECT
        new_rounds.*,
        -- Here a player needs only one other, so each waits alone. Elsewhere everyone in the Round waits together.
        phase = 'stage' OR (phase = 'play' AND (settings ->> 'round_seconds') NOTNULL) AS alone,
        len(sides[1]) AS side_size
    FROM new_rounds
    JOIN starts USING (game_key)
    WHERE status = 'revealed' AND phase != 'sudden_death'
        AND NOT (phase = 'turn' AND words = 2 AND NOT all_matched AND ruled_same ISNULL)  -- the table has yet to rule
),

together AS (
    SELECT
        game_key,
        phase,
        min(round_id) AS round_id,
        arg_min(seats, round_id) AS seats,
        min(attempt) FILTER (all_matched OR ruled_same) AS matched_in,
        -- A Medium turn that ends in a pass is known never to match, so it stays to the last attempt.
        CASE WHEN phase = 'turn' AND min(words) < 2 THEN 3 ELSE max(attempt) END AS played
    FROM shown
    JOIN (SELECT game_key, round_id, list_sort(list(DISTINCT seat)) AS seats FROM new_submissions GROUP BY ALL) USING (game_key, round_id)
    WHERE NOT alone
    GROUP BY game_key, lane, phase, phase_number
),

turns AS (
    SELECT
        game_key,
        round_id,
        shown.phase,
        phase_number,
        seat // side_size AS side,
        list_sort(list(seat)) AS seats,
        -- A team matches only within itself.
        coalesce(count(match_group) = side_size AND min(match_group) = max(match_group), false) AS matched
    FROM new_submissions
    JOIN shown USING (game_key, round_id)
    WHERE alone AND new_submissions.status IN ('accepted', 'missed')
    GROUP BY game_key, round_id, shown.phase, phase_number, side, side_size
),

numbered AS (
    SELECT *, sum(matched) OVER (PARTITION BY game_key, phase_number, side ORDER BY round_id) - matched::INTEGER AS wait
    FROM turns
),

every_wait AS (
    SELECT game_key, round_id, seats, phase, coalesce(matched_in, played) AS rounds, matched_in NOTNULL AS matched FROM together
    UNION ALL
    SELECT game_key, min(round_id), arg_min(seats, round_id), phase, count(*), bool_or(matched)
    FROM numbered
    GROUP BY game_key, phase, phase_number, side, wait
)

SELECT * REPLACE (rounds::INTEGER AS rounds) FROM every_wait ORDER BY ALL

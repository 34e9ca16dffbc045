-- The measures of an A/B comparison, besides its ratings: a row for each measure of each game.
-- A game that was ended early is censored: its length is that of the finished games of its arm that ran longer.
WITH ended AS (
    SELECT game_key, experiment_id, arm, fact_outcomes.rounds, minutes, tied, finished
    FROM picked
    JOIN fact_outcomes USING (game_key)
    WHERE outcome != 'running' AND experiment_id NOTNULL
),

lengths AS (
    UNPIVOT (SELECT game_key, experiment_id, arm, finished, rounds::DOUBLE AS rounds, minutes FROM ended)
    ON rounds, minutes INTO NAME measure VALUE length
),

measured AS (
    SELECT 'timeouts' AS measure, game_key, count(*) AS count, count_if(NOT answered) AS total
    FROM timed_turns
    WHERE round_seconds NOTNULL
    GROUP BY ALL

    UNION ALL BY NAME

    SELECT 'matches' AS measure, game_key, sum(players * (players - 1) // 2) AS count, sum(matched_pairs) AS total
    FROM fact_rounds
    WHERE status = 'revealed' AND players > 1 AND game_key IN (SELECT game_key FROM picked)
    GROUP BY ALL

    UNION ALL BY NAME

    SELECT own.measure, own.game_key, 1 AS count, coalesce(avg(longer.length), own.length) AS total
    FROM lengths AS own
    LEFT JOIN lengths AS longer
        ON NOT own.finished AND longer.finished AND longer.measure = own.measure
            AND (longer.experiment_id, longer.arm) = (own.experiment_id, own.arm) AND longer.length > own.length
    GROUP BY own.measure, own.game_key, own.length

    UNION ALL BY NAME

    SELECT 'ties' AS measure, game_key, 1 AS count, tied::INTEGER AS total FROM ended WHERE tied NOTNULL

    UNION ALL BY NAME

    SELECT 'abandoned' AS measure, game_key, 1 AS count, (NOT finished)::INTEGER AS total FROM ended
)

SELECT measure, game_key, count::DOUBLE AS count, total::DOUBLE AS total FROM measured

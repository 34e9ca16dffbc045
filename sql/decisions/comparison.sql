-- Every measure of an A/B comparison, a row for each game or each person in it; `first` is arm B.
-- A game that was ended early is censored: its length is that of the finished games of its arm that ran longer.
WITH ended AS (
    SELECT game_key, arm, settings, rounds, clock_ms, sudden_death, outcome != 'unfinished' AS finished
    FROM picked
    WHERE outcome != 'running' AND rounds > 0
),

lengths AS (
    UNPIVOT (SELECT game_key, arm, finished, rounds::DOUBLE AS rounds, clock_ms / 60000 AS minutes FROM ended)
    ON rounds, minutes INTO NAME measure VALUE length
),

measured AS (
    SELECT measure, game_key, person, 1 AS count, mark::DOUBLE AS total
    FROM picked_ratings UNPIVOT (mark FOR measure IN (fun, fairness, pace))

    UNION ALL BY NAME

    SELECT 'timeouts' AS measure, game_key, person, count(*) AS count, count_if(NOT answered) AS total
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
        ON NOT own.finished AND longer.finished AND (longer.arm, longer.measure) = (own.arm, own.measure)
            AND longer.length > own.length
    GROUP BY own.measure, own.game_key, own.length

    UNION ALL BY NAME

    SELECT 'ties' AS measure, game_key, 1 AS count, sudden_death::INTEGER AS total
    FROM ended
    WHERE (settings ->> 'ending') NOTNULL AND (finished OR sudden_death)

    UNION ALL BY NAME

    SELECT 'abandoned' AS measure, game_key, 1 AS count, (NOT finished)::INTEGER AS total FROM ended
)

SELECT measure, game_key, person, arm = 'b' AS first, count::DOUBLE AS count, total::DOUBLE AS total
FROM measured
JOIN picked USING (game_key)

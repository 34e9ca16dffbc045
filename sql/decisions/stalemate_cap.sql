-- Stages and sudden deaths that matching had not settled by each cap, in games whose own cap was at least that high.
-- One that was broken off sooner is censored: it counts as its Kaplan-Meier chance of lasting until the cap.
WITH forced AS (
    SELECT DISTINCT game_key, round_id, true AS on_speed
    FROM fact_submissions
    SEMI JOIN picked USING (game_key)
    WHERE safe AND coalesce(group_size, 1) = 1
),

put_out AS (
    SELECT DISTINCT game_key, out_in_stage AS phase_number, true AS cut FROM picked_seats WHERE NOT has_left
),

phases AS (
    SELECT
        game_key,
        (any_value(settings) ->> 'stalemate_cap')::INTEGER AS played,
        min(attempt) FILTER (phase = 'sudden_death' AND match_groups > 0) AS matched_in,
        coalesce(matched_in, max(attempt) FILTER (status = 'revealed')) AS lasted,
        phase_number < max(phase_number) OVER (PARTITION BY game_key) OR outcome = 'won' OR bool_or(cut) AS passed,
        CASE WHEN phase = 'stage' THEN passed AND count(on_speed) = 0 ELSE matched_in NOTNULL END AS settled
    FROM fact_rounds
    JOIN picked USING (game_key)
    LEFT JOIN forced USING (game_key, round_id)
    LEFT JOIN put_out USING (game_key, phase_number)
    WHERE mode IN ('elimination', 'points', 'duos') AND phase IN ('stage', 'final', 'sudden_death') AND NOT replay
    GROUP BY game_key, phase, phase_number, outcome
    QUALIFY phase != 'final' AND lasted NOTNULL
),

hazards AS (
    SELECT attempt, avg((settled AND lasted = attempt)::INTEGER) AS hazard
    FROM (SELECT *, unnest(range(1, lasted + 1)) AS attempt FROM phases)
    GROUP BY attempt
),

caps AS (
    SELECT unnest($ladder::INTEGER[]) AS value UNION SELECT played FROM phases
)

SELECT
    game_key,
    value,
    played,
    1 AS count,
    CASE WHEN settled THEN (lasted > value)::INTEGER
        ELSE coalesce((SELECT product(1 - hazard) FROM hazards WHERE attempt > lasted AND attempt <= value), 1)
    END AS total
FROM phases
JOIN caps ON value <= played

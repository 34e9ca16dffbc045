-- Stages and sudden deaths that matching had not settled by each cap, in games whose own cap was at least that high.
-- One that was broken off sooner is censored: it counts as its Kaplan-Meier chance of lasting until the cap.
WITH phases AS (
    SELECT game_key, cap AS played, lasted, settled FROM fact_contests SEMI JOIN picked USING (game_key)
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

-- The A/B comparisons that the picked games were part of.
SELECT
    id AS experiment_id,
    mode,
    name_a,
    name_b,
    settings_a::VARCHAR AS settings_a,
    settings_b::VARCHAR AS settings_b,
    measure,
    created_at
FROM experiments
WHERE id IN (SELECT experiment_id FROM picked)
ORDER BY created_at, id

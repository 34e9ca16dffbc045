-- The comparisons that the picked games belong to, oldest first.
SELECT id, measure, mode, name_a, name_b
FROM experiments
WHERE id IN (SELECT experiment_id FROM picked)
ORDER BY created_at

-- The designer's A/B comparisons, oldest first.
SELECT id, mode, name_a, name_b, settings_a::VARCHAR AS settings_a, settings_b::VARCHAR AS settings_b, measure, active
FROM experiments
ORDER BY created_at, id

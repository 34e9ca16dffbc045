-- The decisions that stand, oldest first: the demo's or the designer's.
SELECT statement, basis, day, reason, evidence
FROM (FROM decisions WHERE (source = 'demo') = $demo QUALIFY row_number() OVER (PARTITION BY card ORDER BY created_at DESC, id DESC) = 1)
WHERE action = 'decided'
ORDER BY created_at, id

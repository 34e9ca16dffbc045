-- The playtests that the picked games and their notes belong to.
SELECT id AS playtest_id, name AS playtest, created_at
FROM playtests
WHERE id IN (SELECT playtest_id FROM picked UNION SELECT playtest_id FROM exported_notes)
ORDER BY created_at, id

-- The games that have one of these ids, or one of these names in the file that they were imported from.
SELECT id, label FROM games WHERE id IN $names::VARCHAR[] OR label IN $names::VARCHAR[]

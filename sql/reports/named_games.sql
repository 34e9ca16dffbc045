-- The games that have one of these ids, or one of these names in the file that they were imported from.
SELECT id, label, evening FROM games WHERE id IN $names::VARCHAR[] OR label IN $names::VARCHAR[] ORDER BY key

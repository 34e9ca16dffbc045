-- The aims that the designer has edited, as JSON.
SELECT value FROM preferences WHERE name = $preference

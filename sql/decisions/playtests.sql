-- The names of the picked games' playtests.
SELECT DISTINCT playtest FROM picked WHERE playtest NOTNULL ORDER BY ALL

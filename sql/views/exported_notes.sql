-- The notes on the picked games and on their playtests; every note, if every game is picked.
SELECT *
FROM notes
WHERE game_id IN (SELECT game_id FROM picked)
    OR game_id ISNULL AND playtest_id IN (SELECT playtest_id FROM picked)
    OR (SELECT count(*) FROM picked) = (SELECT count(*) FROM games)

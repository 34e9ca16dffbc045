-- The days under which what was said about the picked games' evenings is filed. That is the day on which an evening
-- began or, in older databases, the day on which it ended, unless another evening began then.
WITH own AS (SELECT playtest_id, day, evening FROM picked JOIN evenings USING (game_key) WHERE playtest_id NOTNULL)

SELECT playtest_id, evening AS day FROM own
UNION
(SELECT playtest_id, day FROM own EXCEPT SELECT playtest_id, evening FROM games JOIN evenings ON game_key = key)

-- Each game's evening, as store/evenings.py would have given it. Older exports go through this too.
ALTER TABLE games ADD COLUMN evening DATE;

-- An imported game with a day of play starts at noon sharp. The others have the day and time of their import.
UPDATE games SET evening = day WHERE source != 'imported' OR started_at = day + INTERVAL 12 HOUR;

-- A sitting is a run of games that start less than four hours apart.
UPDATE games SET evening = games.day - 1
FROM (
    WITH gaps AS (
        SELECT id, day, started_at, started_at - lag(started_at) OVER (ORDER BY started_at, id) AS gap
        FROM games
        WHERE source = 'played'
    ),

    sittings AS (
        SELECT *, count(*) FILTER (gap >= INTERVAL 4 HOUR) OVER (ORDER BY started_at, id) AS sitting FROM gaps
    )

    SELECT id
    FROM sittings
    JOIN (SELECT sitting, day + 1 AS day, max(started_at) AS eve FROM sittings GROUP BY ALL) USING (sitting, day)
    WHERE started_at < eve + INTERVAL 12 HOUR
) AS past_midnight
WHERE games.id = past_midnight.id;

-- What was said about an evening may be filed under the day on which it ended.
CREATE TEMP TABLE ended AS
SELECT playtest_id, day FROM games WHERE evening < day EXCEPT SELECT playtest_id, evening FROM games;

UPDATE answers SET day = day - 1 WHERE game_id ISNULL AND (playtest_id, day) IN (SELECT (playtest_id, day) FROM ended);
UPDATE comments SET day = day - 1 WHERE game_id ISNULL AND (playtest_id, day) IN (SELECT (playtest_id, day) FROM ended);
DROP TABLE ended;

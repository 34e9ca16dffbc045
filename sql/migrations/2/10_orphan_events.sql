-- In format 1 a game could be removed while it was played. Its later events were stored all the same, and the next
-- game to get its key inherited them: they are the rows written before that game's first event. They are kept, under
-- the negative of their key, which no game has. The exception is the removed game itself, imported again: its log is
-- whole, and in order of time.
CREATE TEMP TABLE orphans AS
WITH logs AS (
    SELECT
        game_key,
        max(rowid) FILTER (seq = 1) AS first_row,
        max(wall_time) FILTER (seq = 1) AS began,
        count(*) = max(seq) AND count(*) = count(DISTINCT seq) AS whole
    FROM events
    WHERE game_key IN (SELECT key FROM games)
    GROUP BY ALL
)

SELECT events.rowid AS place, game_key
FROM events
LEFT JOIN logs USING (game_key)
WHERE logs.game_key ISNULL OR events.rowid < first_row AND (NOT whole OR wall_time < began);

UPDATE events SET game_key = -game_key WHERE rowid IN (SELECT place FROM orphans);

-- A game that went on after a restart counted the inherited events, and skipped as many numbers.
UPDATE events SET seq = numbered.seq
FROM (
    SELECT rowid AS place, row_number() OVER (PARTITION BY game_key ORDER BY seq, rowid) AS seq
    FROM events
    WHERE game_key IN (SELECT game_key FROM orphans)
) AS numbered
WHERE events.rowid = place;

INSERT OR REPLACE INTO preferences SELECT 'last_key', coalesce(max(abs(game_key)), 0) FROM events;
DELETE FROM ratings WHERE game_id NOT IN (SELECT id FROM games);
DROP TABLE orphans;

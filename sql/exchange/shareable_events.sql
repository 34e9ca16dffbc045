-- Another laptop's events, with its `secrets` (sql/facts/secrets.sql) withheld.
SELECT
    games.id AS game_id, events.seq, version, wall_time,
    CASE WHEN secrets.seq ISNULL THEN type ELSE 'withheld' END AS type,
    CASE WHEN secrets.seq ISNULL THEN payload ELSE '{}' END AS payload
FROM events JOIN games ON key = game_key LEFT JOIN secrets USING (game_key, seq)

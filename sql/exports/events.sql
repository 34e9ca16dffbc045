-- The logs of the games whose keys run from $first to $last, with secrets withheld.
SELECT game_id, seq, type, version, wall_time, payload
FROM visible_events
JOIN picked USING (game_key)
WHERE game_key BETWEEN $first AND $last
ORDER BY game_key, seq

-- The notes on the picked games, and those on their playtest that were written from `$first` until `$last` (UTC).
SELECT game_id, round, tag, text
FROM notes
LEFT JOIN picked USING (game_id)
LEFT JOIN fact_rounds USING (game_key, round_id)
WHERE game_key NOTNULL
    OR game_id ISNULL AND notes.playtest_id IN (SELECT playtest_id FROM picked) AND created_at >= $first AND created_at < $last
ORDER BY created_at, notes.id

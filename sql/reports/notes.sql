-- The facilitator's notes on the picked games and on their playtests as a whole, newest first.
SELECT notes.created_at AS written_utc, playtests.name AS playtest, variant AS mode, text AS note, notes.game_id, tag, round
FROM notes
LEFT JOIN picked USING (game_id)
LEFT JOIN fact_rounds USING (game_key, round_id)
LEFT JOIN playtests ON playtests.id = coalesce(picked.playtest_id, notes.playtest_id)
WHERE picked.game_key NOTNULL OR (notes.game_id ISNULL AND notes.playtest_id IN (SELECT playtest_id FROM picked))
ORDER BY notes.created_at DESC, notes.id

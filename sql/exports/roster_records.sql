-- A row for each entry on an exported player's consent, or on their being new to the game.
SELECT id AS record_id, player_id, player, roster_records.kind, value, created_at
FROM roster_records
SEMI JOIN exported_players USING (player_id)
LEFT JOIN shown_players USING (player_id)
ORDER BY created_at, id

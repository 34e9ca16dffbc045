-- Each player's latest `value` of each `kind` of roster record, under whichever of their linked ids it was made.
SELECT linked.id AS player_id, roster_records.kind, last(value ORDER BY created_at, roster_records.id) AS value
FROM roster_records
JOIN players ON players.id = roster_records.player_id
JOIN players AS linked ON coalesce(linked.same_as, linked.id) = coalesce(players.same_as, players.id)
GROUP BY linked.id, roster_records.kind

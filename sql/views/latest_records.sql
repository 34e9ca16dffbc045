-- Each player's latest `value` of each `kind` of roster record, under whichever of their linked ids it was made.
SELECT linked.player_id, roster_records.kind, last(value ORDER BY created_at, id) AS value
FROM roster_records
JOIN people USING (player_id)
JOIN people AS linked USING (person_id)
GROUP BY linked.player_id, roster_records.kind

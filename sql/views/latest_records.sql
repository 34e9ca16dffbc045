-- Each player's `value` of each `kind` of roster record, under whichever of their linked ids it was made: a refusal that
-- stands, or else the latest.
SELECT
    linked.player_id,
    roster_records.kind,
    last(
        value ORDER BY
            id IN (SELECT id FROM standing_refusals),
            roster_records.kind != 'consent' OR value IS NOT false,  -- A lifted refusal comes before all else.
            created_at,
            id
    ) AS value
FROM roster_records
JOIN people USING (player_id)
JOIN people AS linked USING (person_id)
GROUP BY linked.player_id, roster_records.kind

-- A refusal now holds until an entry lifts it. Until now, any later entry on that person did.
ALTER TABLE roster_records ADD COLUMN lifts VARCHAR;

UPDATE roster_records SET lifts = lifted.ids
FROM (
    WITH entries AS (
        SELECT roster_records.id, value, created_at, coalesce(same_as, player_id) AS person
        FROM roster_records
        JOIN players ON players.id = player_id
        WHERE roster_records.kind = 'consent'
    )

    SELECT later.id, string_agg(refusal.id, ' ' ORDER BY refusal.id) AS ids
    FROM entries AS later
    JOIN entries AS refusal USING (person)
    WHERE NOT refusal.value AND later.value IS NOT false AND (refusal.created_at, refusal.id) < (later.created_at, later.id)
    GROUP BY later.id
) AS lifted
WHERE lifted.id = roster_records.id;

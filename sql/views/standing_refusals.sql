-- The refusals of consent that no entry has lifted. Only one made where the refusal was known can, so no clock decides.
SELECT id, player_id
FROM roster_records
WHERE kind = 'consent' AND NOT value
    AND id NOT IN (SELECT unnest(string_split(lifts, ' ')) FROM roster_records WHERE lifts NOTNULL)

-- The players with a seat or in another exported row (`mentioned_players`), those that they count under, and everyone
-- who is linked to one of them and has a roster record.
WITH present AS (SELECT player_id FROM shown_seats UNION FROM mentioned_players),

linked AS (FROM people WHERE person_id IN (SELECT person_id FROM people SEMI JOIN present USING (player_id)))

SELECT *
FROM players
WHERE id IN (
    FROM present
    UNION SELECT person_id FROM linked
    UNION SELECT player_id FROM linked SEMI JOIN roster_records USING (player_id)
)

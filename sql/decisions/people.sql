-- The person behind each of these players; none for an AI.
SELECT player_id, CASE WHEN kind != 'ai' THEN person_id END FROM people WHERE player_id IN $players::VARCHAR[]

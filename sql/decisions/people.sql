-- The person behind each of these players; none for an AI.
SELECT id, CASE WHEN kind != 'ai' THEN coalesce(same_as, id) END
FROM players
WHERE id IN (SELECT unnest($players::VARCHAR[]))

-- The games of earlier evenings, and those of the evening of `$day` in these playtests ('' is none).
SELECT game_id
FROM picked
JOIN evenings USING (game_key)
WHERE evening < $day OR (evening = $day AND coalesce(playtest_id, '') IN $playtests::VARCHAR[])

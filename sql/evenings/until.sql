-- The games of earlier days, and those of `$day` in these playtests ('' is none).
SELECT game_id FROM picked WHERE day < $day OR (day = $day AND coalesce(playtest_id, '') IN $playtests::VARCHAR[])

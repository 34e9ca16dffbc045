-- Whether all, some or none of each game's people were newcomers.
SELECT
    game_key,
    CASE
        WHEN bool_or(kind = 'unnamed' OR evening ISNULL) THEN 'unknown'
        WHEN count(has_played) = count(*) THEN 'first_time'
        WHEN count(has_played) > 0 THEN 'mixed'
        ELSE 'returning'
    END AS experience
FROM attendance
LEFT JOIN newcomers USING (person_id, evening)
GROUP BY game_key

-- The picked games whose words may be put on a screen: teams that race apart keep theirs secret until the end (D-1).
SELECT game_key, game_id
FROM picked
WHERE outcome != 'running' OR game_key NOT IN (
    SELECT game_key FROM fact_seats WHERE lane > 0 AND game_key IN (SELECT game_key FROM picked WHERE outcome = 'running')
)

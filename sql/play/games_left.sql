-- This laptop's games of an evening in which someone was marked as having left, even if that was undone.
SELECT key, id
FROM games
WHERE playtest_id = $playtest AND evening = $evening AND laptop = $laptop
    AND key IN (SELECT game_key FROM events WHERE type = 'player_left')

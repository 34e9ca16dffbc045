-- The logs of the games whose keys are in the JSON list $keys.
SELECT game_key, type, version, payload
FROM visible_events
WHERE game_key IN (SELECT unnest($keys::JSON::INTEGER[]))
ORDER BY game_key, seq

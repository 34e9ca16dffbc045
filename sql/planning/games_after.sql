-- The first games that were started in the app after the one with this key.
SELECT id, payload ->> 'mode', (payload -> 'players')::VARCHAR[]
FROM games
JOIN events ON game_key = key AND seq = 1
WHERE key > $key AND source = 'played' AND batch_id ISNULL
ORDER BY key
LIMIT $most

-- For each venue, the latest 30 games that were played in the app and count. It needs no facts.
SELECT game_key, payload ->> 'venue' AS venue
FROM events
JOIN games ON games.key = events.game_key
WHERE seq = 1 AND source = 'played' AND excluded ISNULL
QUALIFY row_number() OVER (PARTITION BY venue ORDER BY started_at DESC) <= 30

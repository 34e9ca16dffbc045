-- Format 1 kept an adopted value inside its card's aim, without a date or a reason. Each becomes a decision that is
-- older than any other, under an id that is the same however often a copy of that database is migrated.
WITH cards (aim, card, modes, setting, statement) AS (
    VALUES
    ('round_timer', 'round_timer', 'elimination points duos', 'round_seconds', 'Give {} second{} a Round'),
    ('game_length', 'game_length', 'points', 'game_minutes', 'Play Points for {} minute{}'),
    ('game_length', 'duos_length', 'duos', 'game_minutes', 'Play Duos for {} minute{}'),
    ('points_target', 'points_target', 'points', 'target', 'Play to {} point{}'),
    ('duos_target', 'duos_target', 'duos', 'target', 'Play to {} point{}'),
    ('quota', 'quota', 'elimination', 'quota', 'Eliminate {} player{} a Stage'),
    ('stalemate_cap', 'stalemate_cap', 'elimination points duos', 'stalemate_cap', 'Call a stalemate after {} Round{}')
),

adopted AS (
    SELECT cards.*, try_cast(json_extract_string(preferences.value, '$.' || aim || '.judged') AS INTEGER) AS number
    FROM cards, preferences
    WHERE preferences.name = 'aims'
)

INSERT OR IGNORE INTO decisions BY NAME
SELECT
    'm' || left(md5(concat((SELECT value FROM preferences WHERE name = 'laptop'), card, number)), 15) AS id,
    card,
    'decided' AS action,
    'adopted' AS source,
    modes,
    setting,
    number::VARCHAR AS value,
    '{}' AS by_players,
    format(statement, number, if(number = 1, '', 's')) AS statement,
    0 AS games,
    TIMESTAMP '1970-01-01' AS created_at
FROM adopted
WHERE number NOTNULL

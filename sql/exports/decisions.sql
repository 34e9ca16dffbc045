-- The whole history of decisions. The demo's come only with its games.
SELECT
    id AS decision_id,
    card,
    action,
    source,
    modes,
    setting,
    value,
    by_players,
    statement,
    basis,
    reason,
    evidence,
    support,
    games,
    day,
    created_at
FROM decisions
WHERE source <> 'demo' OR EXISTS (FROM picked JOIN games ON key = game_key WHERE games.source = 'demo')
ORDER BY created_at, id

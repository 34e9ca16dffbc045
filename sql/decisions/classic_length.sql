-- The Rounds that each game `lasted` under its `cap`, and whether a match `ended` it.
SELECT
    game_key,
    coalesce(nullif((settings ->> 'round_cap')::INTEGER, 0), 1000000) AS cap,
    [rounds] AS lasted,
    [outcome = 'matched'] AS ended
FROM picked
WHERE rounds > 0

-- Each game's spells of bridging from a Seed: the Rounds that each `lasted`, and whether a match `ended` it.
-- There is one, unless the game was rescued.
WITH games AS (
    SELECT game_key, rounds, outcome, coalesce(nullif((settings ->> 'rescue_after')::INTEGER, 0), rounds) AS spell
    FROM picked
    WHERE rounds > 0
)

SELECT
    game_key,
    [least(spell, rounds - start) FOR start IN range(0, rounds, spell)] AS lasted,
    [outcome = 'matched' AND start + spell >= rounds FOR start IN range(0, rounds, spell)] AS ended
FROM games

-- For each length that a Timer game lasted through: the minutes left to play once the side then in front had taken
-- the lead for good. With a tie in front, none. Games that always tie say nothing about their length.
WITH timed AS (
    SELECT
        game_key,
        (settings ->> 'game_minutes')::INTEGER AS played,
        clock_ms,
        outcome IN ('won', 'draw') AND end_reason != 'left' AS buzzed
    FROM picked
    WHERE (settings ->> 'ending') = 'timer'
        AND players > CASE WHEN (settings ->> 'odd_one_out') = 'bonus' THEN 3 ELSE 2 END
),

lengths AS (
    SELECT game_key, played, value
    FROM timed, (SELECT unnest($ladder::INTEGER[]) AS value)
    WHERE value <= played AND (buzzed OR value * 60000 <= clock_ms)
),

changes AS (
    SELECT game_key, leader, at_ms
    FROM leading_scores
    QUALIFY leader IS DISTINCT FROM lag(leader) OVER (PARTITION BY game_key ORDER BY at_ms)
)

SELECT
    lengths.game_key,
    value,
    played,
    1 AS count,
    CASE WHEN arg_max(leader, at_ms) >= 0 THEN greatest(value - max(at_ms) / 60000, 0) ELSE 0 END AS total
FROM lengths
-- A Round finished after the buzzer still belongs to its game.
LEFT JOIN changes ON changes.game_key = lengths.game_key AND (at_ms < value * 60000 OR value = played)
GROUP BY lengths.game_key, value, played

-- Answer times under a Round Timer, in tenths of a second, counted for a Kaplan-Meier curve with the player as the unit.
WITH bridged AS (
    SELECT DISTINCT game_key, round_id, seat, true AS bridging
    FROM fact_submissions
    SEMI JOIN picked USING (game_key)
    WHERE contains(reference_words, ' + ')
)

SELECT
    person AS unit,
    greatest(round(seconds, 1), 0.1)::DOUBLE AS time,
    count(*) FILTER (answered) AS events,
    count(*) FILTER (NOT answered) AS censored,
    count(bridging) AS bridging
FROM timed_turns
LEFT JOIN bridged USING (game_key, round_id, seat)
WHERE round_seconds NOTNULL
GROUP BY ALL

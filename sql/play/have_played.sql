-- The people who have sat in a game with a Reveal: on one evening, or (without a `$day`) ever.
-- It reads the log itself, so that play never waits for facts to be derived.
WITH own AS (
    SELECT key
    FROM games
    WHERE source NOT IN ('simulated', 'demo') AND (
        $day::DATE ISNULL
        OR (playtest_id = $playtest::VARCHAR AND evening = $day)
    )
),

logged AS (
    SELECT game_key, any_value(payload) FILTER (type = 'game_started') AS started
    FROM events
    WHERE type IN ('game_started', 'round_revealed') AND game_key IN (SELECT key FROM own)
    GROUP BY game_key
    HAVING count(*) > 1
)

SELECT coalesce(same_as, id) AS person_id
FROM (SELECT unnest((started -> 'players')::VARCHAR[]) AS id FROM logged)
JOIN players USING (id)
WHERE kind != 'ai'
GROUP BY person_id
ORDER BY min(name), person_id

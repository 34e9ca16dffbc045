-- Revealed Rounds in which two words differed only in their accents, and (`aside`) those with any accented word.
WITH accented AS (
    SELECT
        game_key,
        round_id,
        count(DISTINCT word) > count(DISTINCT strip_accents(word)) AS split,
        bool_or(word != strip_accents(word)) AS marked
    FROM fact_submissions
    JOIN picked USING (game_key)
    WHERE status = 'accepted' AND round_status = 'revealed' AND (settings ->> 'accents') = 'count'
    GROUP BY ALL
    HAVING count(*) > 1
)

SELECT game_key, count(*) AS count, count(*) FILTER (split) AS total, count(*) FILTER (marked) AS aside
FROM accented
GROUP BY game_key

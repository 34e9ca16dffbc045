-- Revealed Rounds in which two words differed only in their accents, and (`aside`) those with any accented word.
WITH rounds AS (
    SELECT
        game_key,
        list(word) AS words,
        -- In other scripts, combining marks are vowels and no accents.
        bool_or(word != strip_accents(word) AND regexp_matches(word, '\p{Latin}|\p{Greek}|\p{Cyrillic}')) AS marked
    FROM fact_submissions
    SEMI JOIN (FROM picked WHERE (settings ->> 'accents') = 'count') USING (game_key)
    WHERE status = 'accepted' AND round_status = 'revealed'
    GROUP BY game_key, round_id
    HAVING count(*) > 1
),

accented AS (
    SELECT *, marked AND list_unique(words) > list_unique([strip_accents(word) FOR word IN words]) AS split FROM rounds
)

SELECT game_key, count(*) AS count, count(*) FILTER (split) AS total, count(*) FILTER (marked) AS aside
FROM accented
GROUP BY game_key

-- A row a game: counts that reports add up, so that they need not read every Round and turn. Null where there are none.
WITH played AS (
    SELECT
        game_key,
        max(clock_ms + length_ms) FILTER (phase = 'stage' AND status = 'revealed') AS stages_ms
    FROM new_rounds
    GROUP BY game_key
),

fates AS (
    SELECT
        game_key,
        count(*) AS turns,
        count(*) FILTER (fate = 'counted') AS counted,
        count(*) FILTER (fate = 'seen_early') AS seen_early,
        count(*) FILTER (fate = 'interrupted') AS interrupted,
        count(*) FILTER (fate = 'away') AS away,
        count(*) FILTER (fate = 'not_timed') AS not_timed,
        count(*) FILTER (fate = 'other') AS other
    FROM judged_turns
    GROUP BY game_key
),

tried AS (
    -- An overruled word was typed once.
    SELECT game_key, count(*) FILTER (status != 'missed' AND NOT (overruled AND status != 'refused')) AS tries
    FROM new_submissions
    GROUP BY game_key
),

shown AS (
    SELECT
        game_key,
        list(word) AS words,
        -- In other scripts, combining marks are vowels and no accents.
        bool_or(word != strip_accents(word) AND regexp_matches(word, '\p{Latin}|\p{Greek}|\p{Cyrillic}')) AS marked
    FROM new_submissions
    WHERE status = 'accepted' AND round_status = 'revealed'
    GROUP BY game_key, round_id
    HAVING count(*) > 1
),

accents AS (
    SELECT
        game_key,
        count(*) AS rounds_of_words,  -- revealed, with two or more
        count(*) FILTER (marked) AS accented,
        count(*) FILTER (marked AND list_unique(words) > list_unique([strip_accents(word) FOR word IN words]))
            AS split_by_accents
    FROM shown
    GROUP BY game_key
)

SELECT *
FROM played
LEFT JOIN fates USING (game_key)
LEFT JOIN tried USING (game_key)
LEFT JOIN accents USING (game_key)
ORDER BY game_key

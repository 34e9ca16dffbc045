-- The steps from reference words to a word that the most groups took.
WITH steps AS (
    SELECT reference_words, word, group_id, game_key, group_size
    FROM fact_submissions
    JOIN picked_groups USING (game_key)
    SEMI JOIN open_games USING (game_key)
    WHERE status = 'accepted' AND round_status = 'revealed' AND reference_words != '' AND flag IS DISTINCT FROM 'filtered'
),

shown AS (
    SELECT reference_words, count(*) AS turns_shown FROM steps GROUP BY ALL
)

SELECT
    reference_words,
    word,
    count(DISTINCT group_id) AS groups,
    count(DISTINCT game_key) AS games,
    count(*) AS turns,
    turns_shown,
    count(*) FILTER (group_size > 1) AS turns_matched
FROM steps
JOIN shown USING (reference_words)
GROUP BY reference_words, word, turns_shown
HAVING games > 1
ORDER BY groups DESC, games DESC, turns DESC, reference_words, word
LIMIT 30

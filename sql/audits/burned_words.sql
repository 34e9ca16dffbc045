-- The words that players most often tried after they had been used (U-7).
SELECT
    lower(trim(typed)) AS word,
    count(DISTINCT (game_key, round_id, seat)) AS turns,
    count(DISTINCT game_key) AS games,
    count(DISTINCT person_id) AS players
FROM fact_submissions
JOIN picked_seats USING (game_key, seat)
SEMI JOIN open_games USING (game_key)
WHERE (refusal = 'repeat' OR flag = 'repeat') AND NOT ai
GROUP BY ALL
ORDER BY turns DESC, word
LIMIT 30

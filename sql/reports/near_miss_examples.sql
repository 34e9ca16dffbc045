-- The ten commonest near-misses of each kind, with the latest game in which each came up.
WITH counted AS (
    SELECT
        kind,
        least(word_a, word_b) AS word,
        greatest(word_a, word_b) AS other_word,
        count(*) AS times,
        max(game_key) AS game_key
    FROM fact_near_misses
    SEMI JOIN open_games USING (game_key)
    GROUP BY kind, word, other_word
    QUALIFY row_number() OVER (PARTITION BY kind ORDER BY times DESC, word, other_word) <= 10
)

SELECT kind, word, other_word, times, game_id
FROM counted
JOIN picked USING (game_key)
ORDER BY times DESC, kind, word, other_word

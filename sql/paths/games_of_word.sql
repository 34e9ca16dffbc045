-- The latest games that hold a step to or from `$word`, with those steps.
WITH latest AS (
    SELECT
        game_key,
        min(round) AS round,
        coalesce(string_agg(word, ', ' ORDER BY round, word) FILTER (next_word = $word), '') AS played_after,
        coalesce(string_agg(next_word, ', ' ORDER BY round, next_word) FILTER (word = $word), '') AS led_to
    FROM fact_steps
    WHERE $word IN (word, next_word) AND game_key IN (
        SELECT DISTINCT game_key FROM fact_steps SEMI JOIN open_games USING (game_key)
        WHERE word = $word OR next_word = $word
        ORDER BY game_key DESC LIMIT $most
    )
    GROUP BY game_key
)

SELECT game_id, coalesce(label, evening::VARCHAR, 'Undated') AS which, variant AS mode, round, played_after, led_to
FROM latest
JOIN picked USING (game_key)
ORDER BY game_key DESC

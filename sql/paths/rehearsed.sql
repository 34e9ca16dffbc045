-- Openings by which two or more games were over within two Rounds. A game counts once, under its commonest opening.
WITH quick AS (
    SELECT game_key, word AS match_word, round
    FROM fact_match_words
    SEMI JOIN open_games USING (game_key)
    SEMI JOIN (FROM picked JOIN mode_traits USING (mode) WHERE ends_on_match) USING (game_key)
    WHERE round <= 2
),

routes AS (
    SELECT game_key, word AS opening, match_word, count(*) OVER (PARTITION BY word, match_word) AS sharing
    FROM quick
    LEFT JOIN (SELECT game_key, word, next_word AS match_word, round FROM fact_steps WHERE round <= 2)
        USING (game_key, match_word, round)
),

commonest AS (
    FROM routes QUALIFY row_number() OVER (PARTITION BY game_key ORDER BY sharing DESC, opening, match_word) = 1
),

counted AS (
    SELECT
        opening,  -- null for a match in a Round without references
        match_word,
        count(*) AS games,
        sum(count(*)) OVER ()::BIGINT AS quick_games,
        max(game_key) AS game_key,
        list(commonest.game_key) FILTER ($traced) AS game_keys
    FROM commonest
    GROUP BY opening, match_word
)

SELECT opening, match_word, games, quick_games, game_id, game_keys
FROM counted
JOIN open_games USING (game_key)
WHERE games > 1
ORDER BY games DESC, opening, match_word

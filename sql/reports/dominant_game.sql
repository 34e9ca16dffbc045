-- The game, if any, that outweighs the others of its mode: a fifth of the mode's Rounds, and four times their mean.
-- Under 20 Rounds, or among fewer than three games, a long game is no oddity.
WITH modes AS (
    SELECT compared_as AS mode, arg_max(game_key, rounds) AS game_key, max(rounds) AS most, sum(rounds)::BIGINT AS out_of, count(*) AS games
    FROM fact_games
    SEMI JOIN chosen USING (game_key)
    WHERE rounds > 0
    GROUP BY compared_as
)

SELECT games.id AS game_id, label, coalesce(evening::VARCHAR, 'undated') AS day, mode, most AS rounds, out_of
FROM modes
JOIN games ON games.key = game_key
WHERE modes.games >= 3 AND most >= 20 AND 5 * most >= out_of AND most * (modes.games - 1) >= 4 * (out_of - most)
ORDER BY most DESC, game_key
LIMIT 1

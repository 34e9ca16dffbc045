-- The totals of finished Cooperative table games, within each player count.
WITH totals AS (
    SELECT game_key, players, sum(score)::BIGINT AS total
    FROM (SELECT DISTINCT game_key, side, score FROM fact_results SEMI JOIN picked USING (game_key))
    JOIN picked USING (game_key)
    WHERE outcome = 'completed' AND (settings ->> 'twist') = 'cooperative'
    GROUP BY ALL
)

SELECT players, total, 9 * players AS out_of, count(*) AS games, list(game_key) FILTER ($traced) AS game_keys
FROM totals
GROUP BY ALL
ORDER BY ALL

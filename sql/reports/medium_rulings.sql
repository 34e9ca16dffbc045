-- How often the table accepted two answers that U-4 would refuse, out of all matches and out of all differing answers.
WITH counted AS (
    SELECT
        game_key,
        unit,
        count(*) FILTER (ruled_same) AS accepted,
        count(*) FILTER (ruled_same OR all_matched) AS matches,
        count(ruled_same) AS rulings
    FROM fact_rounds
    JOIN compared_games USING (game_key)
    WHERE phase = 'turn' AND status = 'revealed'
    GROUP BY game_key, unit
)

SELECT 'Of all matches' AS among, game_key, unit, accepted, matches AS out_of FROM counted
UNION ALL
SELECT 'Of answers that differed', game_key, unit, accepted, rulings FROM counted

-- The days of Daily Meld, latest first.
SELECT day, any_value(seed) AS seed, count(DISTINCT game_key) AS games, count(*) FILTER (all_matched) AS matched
FROM dated_rounds GROUP BY day ORDER BY day DESC

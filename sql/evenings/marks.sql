-- The average marks over all the picked games.
SELECT avg(fun) AS fun, avg(fairness) AS fairness, avg(pace) AS pace, count(DISTINCT person) AS raters FROM picked_ratings

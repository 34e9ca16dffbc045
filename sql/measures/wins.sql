-- Each player of a game that ended in placings, and whether they came first, alone or not.
SELECT game_key, seat, min(place) = 1 AS won FROM fact_results WHERE place NOTNULL GROUP BY ALL

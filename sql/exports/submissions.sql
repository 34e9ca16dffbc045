-- A row for every try and every miss in the games whose keys run from $first to $last.
SELECT * REPLACE (coalesce(word, lower(trim(typed))) AS word), ms / 1000 AS seconds, slip_order AS "order"
FROM fact_submissions
JOIN shown_seats USING (game_key, seat)
WHERE game_key BETWEEN $first AND $last
ORDER BY game_key, seq

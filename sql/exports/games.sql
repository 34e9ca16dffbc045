-- A row a game. `shown_seats`, `with_names` and `settings_of` are made by store/exported_rows.py.
WITH seated AS (
    SELECT game_key, list(player ORDER BY seat) AS names, avg(fun) AS fun, avg(fairness) AS fairness, avg(pace) AS pace
    FROM shown_seats
    LEFT JOIN ratings USING (game_id, player_id)
    GROUP BY game_key
)

SELECT
    * REPLACE (stored_settings AS settings, with_names(why, names) AS why),
    array_to_string(names, ' + ') AS player_names,
    clock_ms / 1000 AS clock_seconds,
    settings_of(picked.settings, list_title) AS setting
FROM picked
JOIN seated USING (game_key)
LEFT JOIN game_lists USING (game_key)
ORDER BY game_key

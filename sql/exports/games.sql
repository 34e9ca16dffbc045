-- A row a game. `shown_seats` and `with_names` are made by store/exported_rows.py.
WITH seated AS (
    SELECT game_key, list(player ORDER BY seat) AS names FROM shown_seats GROUP BY game_key
)

SELECT
    * REPLACE (stored_settings AS settings, with_names(why, names) AS why),
    array_to_string(names, ' + ') AS player_names,
    clock_ms / 1000 AS clock_seconds
FROM picked
JOIN seated USING (game_key)
ORDER BY game_key

-- A row a game. `shown_seats` and `with_names` are made by store/exported_rows.py.
WITH seated AS (
    SELECT game_key, list(player ORDER BY seat) AS names FROM shown_seats GROUP BY game_key
)

SELECT
    game_id,
    label,
    source,
    playtest_id,
    playtest,
    day,
    evening,
    started_at,
    ended_at,
    mode,
    variant,
    proposal,
    venue,
    players,
    array_to_string(names, ' + ') AS player_names,
    has_ai,
    theme,
    round_seconds,
    stored_settings AS settings,
    preset,
    experiment_id,
    arm,
    follows,
    follows_as,
    outcome,
    end_reason,
    with_names(why, names) AS why,
    rounds,
    clock_ms / 1000 AS clock_seconds,
    sudden_death,
    excluded,
    laptop,
    event_count
FROM picked
JOIN seated USING (game_key)
ORDER BY game_key

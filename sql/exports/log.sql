-- The turns of the games whose keys run from $first to $last, with all that a pivot table could want beside them.
WITH played AS (
    SELECT
        game_key, label, playtest, evening, variant, venue, preset, outcome, excluded, sides, teams,
        players AS room_size,
        coalesce(experience, 'unknown') AS experience,
        settings_of(settings, list_title) AS setting
    FROM picked
    JOIN (SELECT mode, teams FROM mode_traits) USING (mode)
    LEFT JOIN game_lists USING (game_key)
    LEFT JOIN game_experience USING (game_key)
    WHERE game_key BETWEEN $first AND $last
),

placed AS (
    SELECT game_key, seat, min(place) AS place FROM fact_results GROUP BY ALL
),

seated AS (
    SELECT
        *,
        CASE WHEN teams THEN list_position([seat IN members FOR members IN sides], true) END::INTEGER AS team
    FROM played
    JOIN shown_seats USING (game_key)
    LEFT JOIN placed USING (game_key, seat)
    LEFT JOIN ratings USING (game_id, player_id)
)

SELECT *, reference_words AS "references", slip_order AS "order"
FROM (FROM turns WHERE game_key BETWEEN $first AND $last)
JOIN seated USING (game_key, seat)
ORDER BY game_key, round_id, seat

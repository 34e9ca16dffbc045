-- A row for each finished Medium turn. `attempt` is the one that matched, by the same words or the table's ruling.
WITH finished AS (
    SELECT
        game_key,
        phase_number AS turn,
        min(attempt) FILTER (all_matched OR ruled_same) AS attempt,
        min(words) < 2 AS passed
    FROM new_rounds
    WHERE phase = 'turn' AND status = 'revealed'
    GROUP BY game_key, phase_number
    HAVING bool_or(all_matched OR ruled_same OR words < 2 OR (new_rounds.attempt = 3 AND ruled_same NOTNULL))
),

partners AS (
    SELECT game_key, phase_number AS turn, arg_min(player_id, seat) AS player_a, arg_max(player_id, seat) AS player_b
    FROM new_submissions
    JOIN new_rounds USING (game_key, round_id)
    JOIN new_seats USING (game_key, seat)
    WHERE new_submissions.phase = 'turn' AND attempt = 1
    GROUP BY ALL
)

SELECT * FROM finished LEFT JOIN partners USING (game_key, turn) ORDER BY game_key, turn

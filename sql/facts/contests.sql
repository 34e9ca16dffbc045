-- A row for each Stage and sudden death: the Rounds that it `lasted` under its stalemate `cap`, and whether matching
-- `settled` it.
WITH forced AS (
    SELECT DISTINCT game_key, round_id, true AS on_speed FROM new_submissions WHERE safe AND coalesce(group_size, 1) = 1
),

put_out AS (
    SELECT DISTINCT game_key, out_in_stage AS phase_number, true AS cut FROM new_seats WHERE NOT has_left
),

phases AS (
    SELECT
        game_key,
        (any_value(settings) ->> 'stalemate_cap')::INTEGER AS cap,
        min(attempt) FILTER (phase = 'sudden_death' AND match_groups > 0) AS matched_in,
        coalesce(matched_in, max(attempt) FILTER (status = 'revealed')) AS lasted,
        phase_number < max(phase_number) OVER (PARTITION BY game_key) OR outcome = 'won' OR bool_or(cut) AS passed,
        CASE WHEN phase = 'stage' THEN passed AND count(on_speed) = 0 ELSE matched_in NOTNULL END AS settled
    FROM new_rounds
    JOIN new_games USING (game_key)
    LEFT JOIN forced USING (game_key, round_id)
    LEFT JOIN put_out USING (game_key, phase_number)
    WHERE phase IN ('stage', 'final', 'sudden_death') AND NOT replay
    GROUP BY game_key, phase, phase_number, outcome
    QUALIFY phase != 'final' AND lasted NOTNULL
)

SELECT game_key, cap, lasted, settled FROM phases ORDER BY ALL

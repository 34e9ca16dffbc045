-- The 30 games that ran furthest past their mode's median length, with their mean mark for pace.
WITH measured AS (
    SELECT game_id, label, evening, compared_as AS mode, fact_outcomes.rounds, outcome, game_key,
        median(fact_outcomes.rounds) OVER (PARTITION BY compared_as) AS usual_rounds
    FROM picked
    JOIN fact_outcomes USING (game_key)
    WHERE fact_outcomes.rounds > 0
)

SELECT
    game_id, coalesce(label, evening::VARCHAR, 'Undated') AS which, mode, rounds, usual_rounds, outcome,
    (SELECT round(avg(pace), 1) FROM ratings WHERE ratings.game_id = measured.game_id) AS pace,
    (SELECT string_agg(player, ', ' ORDER BY seat) FROM picked_seats WHERE picked_seats.game_key = measured.game_key) AS players
FROM (FROM measured WHERE rounds > usual_rounds ORDER BY rounds - usual_rounds DESC, game_key DESC LIMIT 30) AS measured
ORDER BY rounds - usual_rounds DESC, game_key DESC

-- The turns of the picked games that are evidence on answer time. A turn that timed out is censored at `seconds`.
WITH seats AS MATERIALIZED (  -- so that the join keeps the seats in memory, not the far more turns
    SELECT game_key, seat, hash(person_id) AS person, venue, round_seconds FROM picked_seats JOIN picked USING (game_key)
)

SELECT game_key, round_id, seat, person, venue, round_seconds, ms / 1000 AS seconds, answered
FROM (FROM fact_times SEMI JOIN picked USING (game_key))
JOIN seats USING (game_key, seat)

-- Minutes on the game clock that the Stages took; the Quota has no bearing on the Final, nor on three players.
-- A game that stopped before its Final is censored: `done` is the part of the field that had gone out.
WITH thinned AS (
    SELECT game_key, count(out_in_stage) AS gone FROM picked_seats GROUP BY game_key
)

SELECT
    game_key,
    (settings ->> 'quota')::INTEGER AS quota,
    stages_ms / 60000 AS minutes,
    least(gone / (players - 2), 1) AS done
FROM picked
JOIN fact_counts USING (game_key)
JOIN thinned USING (game_key)
WHERE players > 3 AND stages_ms > 0 AND gone > 0

-- Each seat of an Arena game that was won with nobody leaving: whether it won, and its fair chance of that.
SELECT game_key, mode, side, seat, (place = 1)::INTEGER AS won, 1 / count(DISTINCT side) OVER (PARTITION BY game_key) AS fair
FROM fact_results
JOIN picked USING (game_key)
WHERE mode IN (SELECT mode FROM mode_traits WHERE timed)
    AND outcome = 'won' AND 'final' NOT IN house_rules
    AND game_key NOT IN (SELECT game_key FROM picked_seats WHERE has_left OR ai)

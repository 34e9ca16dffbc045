-- The picked games that belong to a comparison and got as far as a Reveal; `treated` is arm B. Games with AI seats are
-- practice, and are left out. So are the demo's games, once people have played the comparison.
SELECT game_key, arm = 'b' AS treated
FROM picked
WHERE experiment_id = $experiment AND rounds > 0 AND NOT has_ai
QUALIFY simulated = bool_and(simulated) OVER ()

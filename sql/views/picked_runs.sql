-- The Rounds of the picked games' runs, but for Medium's turns, which stop at three. `pace` is null for a run that was
-- stopped before it could be called either.
SELECT *, CASE WHEN steps > 10 THEN 'long' WHEN run_matched THEN 'quick' END AS pace
FROM fact_runs
SEMI JOIN chosen USING (game_key)
WHERE phase != 'turn'

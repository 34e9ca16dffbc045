-- One game's closed Rounds, with how close their words were.
SELECT fact_rounds.* EXCLUDE (game_key), 1 - similarity AS distance, coalesce(crossed, false) AS crossed
FROM fact_rounds
LEFT JOIN (FROM fact_closeness WHERE game_key = $key) USING (round_id)
WHERE fact_rounds.game_key = $key AND status != 'open'
ORDER BY round_id

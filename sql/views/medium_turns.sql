-- A row for each finished Medium turn. `attempt` is the one that matched, by the same words or the table's ruling.
SELECT
    game_key,
    phase_number AS turn,
    min(attempt) FILTER (all_matched OR ruled_same) AS attempt,
    min(words) < 2 AS passed
FROM fact_rounds
SEMI JOIN picked USING (game_key)
WHERE phase = 'turn' AND status = 'revealed'
GROUP BY game_key, phase_number
HAVING bool_or(all_matched OR ruled_same OR words < 2 OR (fact_rounds.attempt = 3 AND ruled_same NOTNULL))

-- The revealed Rounds of games whose Seed follows from the date, with that `day`. An undated game's is that of its import.
SELECT game_key, round_id, all_matched, seed, strptime(phase_number::VARCHAR, '%Y%m%d')::DATE AS day
FROM fact_rounds SEMI JOIN (FROM picked WHERE evening NOTNULL) USING (game_key) WHERE phase = 'day' AND status = 'revealed'

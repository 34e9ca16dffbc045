-- The revealed Rounds of games whose Seed follows from the date, with that `day`.
SELECT game_key, round_id, all_matched, seed, strptime(phase_number::VARCHAR, '%Y%m%d')::DATE AS day
FROM fact_rounds SEMI JOIN picked USING (game_key) WHERE phase = 'day' AND status = 'revealed'

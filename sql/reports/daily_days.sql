-- The days of Daily Meld, latest first. A game's day is the one whose Seed it had.
SELECT
    strptime(phase_number::VARCHAR, '%Y%m%d')::DATE AS day,
    any_value(seed) AS seed,
    count(DISTINCT game_key) AS games,
    count(*) FILTER (all_matched) AS matched
FROM fact_rounds
SEMI JOIN picked USING (game_key)
WHERE phase = 'day' AND status = 'revealed'
GROUP BY ALL
ORDER BY 1 DESC

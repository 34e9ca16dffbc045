-- Why turns are no evidence on answer time. Each is counted once, as sql/facts/submissions.sql judged it.
SELECT mode, venue, sum(COLUMNS(['turns', 'counted', 'seen_early', 'interrupted', 'not_timed', 'other', 'away']))::BIGINT
FROM fact_counts
JOIN compared_games USING (game_key)
WHERE turns > 0
GROUP BY 1, 2
ORDER BY 1, 2

-- A named person is a newcomer on the first `evening` that they play here, unless the roster says that they are not new.
-- Filters do not change that, and an undated game is nobody's first evening.
SELECT person_id, evening, games NOTNULL AS has_played
FROM people
LEFT JOIN (SELECT person_id, min(evening) AS evening, count(*) AS games FROM attendance GROUP BY ALL) USING (person_id)
ANTI JOIN (FROM latest_records WHERE kind = 'newcomer' AND NOT value) USING (player_id)
WHERE player_id = person_id AND kind NOT IN ('ai', 'unnamed')

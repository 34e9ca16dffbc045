-- Every two words that were revealed together, by how they were related: a row a Round or, `$by_seat`, a row a turn.
WITH near AS (
    SELECT game_key, round_id, seat, count_if(kind = 'form') AS form, count_if(kind = 'spelling') AS spelling, count_if(kind = 'meaning') AS meaning
    FROM (SELECT game_key, round_id, kind, unnest([seat_a, seat_b]) AS seat FROM fact_near_misses)
    GROUP BY ALL
)

SELECT game_key, round_id, NULL::INTEGER AS seat, pairs, form_pairs AS form, spelling_pairs AS spelling, meaning_pairs AS meaning,
    least(matched_pairs, pairs) AS matched
FROM fact_closeness
JOIN fact_rounds USING (game_key, round_id)
WHERE NOT $by_seat
UNION ALL
SELECT game_key, round_id, seat, count(*) OVER (PARTITION BY game_key, round_id) - 1, coalesce(form, 0), coalesce(spelling, 0),
    coalesce(meaning, 0), group_size - 1
FROM fact_submissions
SEMI JOIN chosen USING (game_key)
LEFT JOIN near USING (game_key, round_id, seat)
WHERE $by_seat AND status = 'accepted' AND round_status = 'revealed' AND flag IS DISTINCT FROM 'filtered'

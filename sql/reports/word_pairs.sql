-- Every two words that were revealed together, by how they were related. `$by` is room_size, venue or neither.
WITH by_game AS (
    SELECT
        game_key,
        sum(pairs) AS pairs,
        sum(form_pairs) AS form,
        sum(spelling_pairs) AS spelling,
        sum(meaning_pairs) AS meaning,
        count(crossed) AS rounds,  -- those that could have been crossed
        count(*) FILTER (crossed) AS crossed
    FROM fact_closeness
    GROUP BY game_key
),

matches AS (
    SELECT game_key, sum(matched_pairs) AS matched FROM fact_rounds GROUP BY game_key
)

SELECT
    mode,
    CASE WHEN $by = 'room_size' THEN room_size END AS room_size,
    CASE WHEN $by = 'venue' THEN venue END AS venue,
    unit,
    sum(COLUMNS(['pairs', 'form', 'spelling', 'meaning', 'rounds', 'crossed']))::BIGINT,
    sum(least(matched, pairs))::BIGINT AS matched
FROM compared_groups
JOIN by_game USING (game_key)
JOIN matches USING (game_key)
GROUP BY 1, 2, 3, 4

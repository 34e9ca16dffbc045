-- The Seeds on which a given pair matched most and least often, by game, in Rounds where the Seed was the only
-- reference. They are ranked as if each had 20 more pairs at the average, so that one lucky Round does not lead.
WITH seeded AS MATERIALIZED (
    SELECT seed, group_id, game_key, sum(words * (words - 1) // 2)::INTEGER AS count, sum(matched_pairs)::INTEGER AS total
    FROM fact_rounds
    SEMI JOIN (FROM picked WHERE coalesce(settings ->> 'odd_one_out', 'off') = 'off') USING (game_key)
    JOIN picked_groups USING (game_key)
    WHERE status = 'revealed' AND seed NOTNULL AND words > 1 AND (attempt = 1 OR players > 3)
    GROUP BY ALL
),

by_seed AS (
    SELECT
        seed,
        sum(sum(total)) OVER () / sum(sum(count)) OVER () AS average,
        (sum(total) + 20 * average) / (sum(count) + 20) AS steadied,
        count_if(count(DISTINCT group_id) >= $min_units) OVER () AS tested
    FROM seeded
    GROUP BY seed
),

extremes AS (
    SELECT *
    FROM by_seed
    QUALIFY least(row_number() OVER (ORDER BY steadied, seed), row_number() OVER (ORDER BY steadied DESC, seed)) <= $each
)

SELECT seed, group_id, game_key, count, total, count * average AS fair, tested::INTEGER AS tested
FROM seeded
JOIN extremes USING (seed)

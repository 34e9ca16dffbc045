-- Each game's pairs of words revealed together, and those that matched: where all saw one Seed, and where two players bridged.
-- Bridging counts up to Round 8, so that one pair's long stall cannot outweigh all the other games.
WITH revealed AS (
    SELECT
        game_key,
        words * (words - 1) // 2 AS pairs,
        matched_pairs,
        seed NOTNULL AND (players > 3 OR attempt = 1) AS on_a_seed,
        players = 2 AND attempt BETWEEN 2 AND 8 AND phase != 'stage' AS bridged
    FROM fact_rounds
    SEMI JOIN picked USING (game_key)
    WHERE status = 'revealed'
)

SELECT
    game_key,
    count(*) AS rounds,
    coalesce(sum(pairs) FILTER (on_a_seed), 0)::INTEGER AS opening,
    coalesce(sum(matched_pairs) FILTER (on_a_seed), 0)::INTEGER AS opening_matched,
    coalesce(sum(pairs) FILTER (bridged), 0)::INTEGER AS bridging,
    coalesce(sum(matched_pairs) FILTER (bridged), 0)::INTEGER AS bridging_matched,
    (SELECT count(DISTINCT person_id) FROM picked_seats) AS people  -- in all the games
FROM revealed
GROUP BY game_key

-- Each Seed that has been a Round's only reference: how often two given players matched, and the commonest answers.
-- Odd One Out is left out, since its players aim not to match.
WITH seeded AS (
    SELECT game_key, round_id, seed, words * (words - 1) // 2 AS pairs, matched_pairs
    FROM fact_rounds
    SEMI JOIN (FROM picked WHERE NOT secret AND coalesce(settings ->> 'odd_one_out', 'off') = 'off') USING (game_key)
    WHERE status = 'revealed' AND seed NOTNULL AND words > 1 AND (attempt = 1 OR players > 3)
),

answers AS (
    SELECT seed, array_to_string(arg_min(word || ' ' || times, (-times, word), 4), ', ') AS commonest_answers
    FROM (SELECT seed, word, count(*) AS times FROM fact_submissions JOIN seeded USING (game_key, round_id) WHERE status = 'accepted' GROUP BY ALL)
    GROUP BY seed
)

SELECT seed, count(*) AS rounds, sum(pairs)::BIGINT AS pairs, sum(matched_pairs)::BIGINT AS matched, commonest_answers
FROM seeded
JOIN answers USING (seed)
GROUP BY ALL

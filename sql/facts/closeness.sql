-- A row for each revealed Round with two or more words: how close they were.
WITH compared AS (
    SELECT * REPLACE (CASE WHEN word_a = word_b THEN 1 ELSE similarity END AS similarity)
    FROM pairs
    JOIN word_pairs USING (word_a, word_b)
)

SELECT
    game_key,
    round_id,
    (count(*) FILTER (NOT crossing))::INTEGER AS pairs,
    (count(*) FILTER (NOT crossing AND kind = 'form'))::INTEGER AS form_pairs,
    (count(*) FILTER (NOT crossing AND kind = 'spelling'))::INTEGER AS spelling_pairs,
    (count(*) FILTER (NOT crossing AND kind = 'meaning'))::INTEGER AS meaning_pairs,
    round(avg(similarity) FILTER (NOT crossing), 4) AS similarity,  -- 0 unrelated to 1 the same; null if unknown
    -- Each of two players landed near the other's Last word, and they did not match. Null where it cannot happen.
    CASE WHEN count(*) FILTER (crossing AND players = 2) = 2
        THEN count(*) FILTER (crossing AND near) = 2 AND NOT bool_or(NOT crossing AND word_a = word_b)
    END AS crossed
FROM compared
GROUP BY game_key, round_id
HAVING count(*) FILTER (NOT crossing) > 0
ORDER BY game_key, round_id

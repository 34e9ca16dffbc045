-- On one keyboard: whether whoever went first, last or in between had the Round's quickest word, and whether they
-- matched. Only Rounds in which every turn is evidence on timing count. `fair` is the same for all in the Round.
WITH turns AS (
    SELECT
        game_key,
        CASE turn_order WHEN 1 THEN 'First' WHEN max(turn_order) OVER same_round THEN 'Last' ELSE 'In between' END AS turn,
        (answered AND seconds = min(seconds) OVER same_round)::INTEGER AS quickest,
        coalesce(group_size > 1, false)::INTEGER AS matched,
        round_id
    FROM timed_turns
    JOIN fact_submissions USING (game_key, round_id, seat)
    WHERE venue = 'hot_seat' AND round_status = 'revealed' AND status IN ('accepted', 'missed')
    WINDOW same_round AS (PARTITION BY game_key, round_id)
    QUALIFY count(*) OVER same_round = players AND players > 1
),

outcomes AS (
    SELECT *, avg(hit) OVER (PARTITION BY game_key, round_id, outcome) AS fair
    FROM turns UNPIVOT (hit FOR outcome IN (quickest AS 'Quickest word', matched AS 'Matched'))
)

SELECT game_key, outcome, turn, count(*) AS count, sum(hit)::INTEGER AS total, sum(fair) AS fair
FROM outcomes
GROUP BY ALL

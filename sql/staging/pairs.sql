-- The words to compare: each two revealed together, and, where two or three play, each with the others' Last words.
WITH shown AS (
    SELECT game_key, round_id, round, seat, word, players, flag
    FROM new_submissions
    WHERE status = 'accepted' AND round_status = 'revealed' AND flag IS DISTINCT FROM 'filtered'
),

of_few AS (
    SELECT shown.*, lane, phase, phase_number FROM shown JOIN new_rounds USING (game_key, round_id) WHERE shown.players <= 3
)

SELECT
    game_key,
    round_id,
    false AS crossing,
    a.players,
    a.seat AS seat_a,
    b.seat AS seat_b,
    a.word AS word_a,
    -- Two forms that the game counted as a match are one word, and so no near-miss.
    CASE WHEN true IN [a.seat IN members AND b.seat IN members FOR members IN groups] THEN a.word ELSE b.word END AS word_b
FROM shown AS a
JOIN shown AS b USING (game_key, round_id)
JOIN (SELECT game_key, round AS round_id, groups FROM reveals) USING (game_key, round_id)
WHERE a.seat < b.seat

UNION ALL

SELECT game_key, now.round_id, true, greatest(now.players, before.players), now.seat, before.seat, now.word, before.word
FROM of_few AS now
JOIN of_few AS before USING (game_key, lane, phase, phase_number)
WHERE before.round = now.round - 1 AND before.seat != now.seat

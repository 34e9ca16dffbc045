-- Each seat's usual answer time: its person's median over the picked games on the same kind of keyboard.
-- Finals and sudden death are left out, so that a race is never predicted from itself.
WITH races AS (
    SELECT game_key, round_id FROM fact_rounds SEMI JOIN picked USING (game_key) WHERE phase IN ('final', 'sudden_death')
),

usual AS (
    SELECT person, venue, median(seconds) AS usual_seconds
    FROM timed_turns
    ANTI JOIN races USING (game_key, round_id)
    GROUP BY ALL
)

SELECT game_key, seat, usual_seconds
FROM picked_seats
JOIN picked USING (game_key)
JOIN usual ON usual.person = hash(person_id) AND usual.venue = picked.venue
WHERE NOT ai

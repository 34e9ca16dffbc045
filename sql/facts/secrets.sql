-- The events that no export or analysis may show yet: in a running game, the words of Rounds that were not
-- revealed (a voided Round's words can still be played), and the deck and hands.
WITH running AS (
    SELECT *, CASE WHEN type ^@ 'word_' OR type = 'round_revealed' THEN (payload ->> 'round')::INTEGER END AS round_id
    FROM raw_events
    WHERE game_key NOT IN (SELECT game_key FROM raw_events WHERE type = 'game_ended')
),

revealed AS (
    SELECT game_key, round_id FROM running WHERE type = 'round_revealed'
)

SELECT game_key, seq
FROM running
ANTI JOIN revealed USING (game_key, round_id)
WHERE type IN ('word_accepted', 'word_refused', 'deck_shuffled', 'cards_drawn')

-- The events that no export or analysis may show yet. In a running game those are the deck and hands, and the words of
-- Rounds that were not revealed (a voided Round's words can still be played), were undone, or were appealed.
-- It reads `raw_events` alone, since it is also run on databases that are being imported.
WITH undos AS (
    SELECT game_key, unnest(range(seq - (payload ->> 'events')::INTEGER, seq)) AS seq, true AS undone
    FROM raw_events
    WHERE type = 'undone'
),

running AS (
    SELECT game_key, seq, type, undone, payload ->> 'round' AS round_id, payload ->> 'seat' AS seat
    FROM raw_events
    LEFT JOIN undos USING (game_key, seq)
    WHERE game_key NOT IN (SELECT game_key FROM raw_events ANTI JOIN undos USING (game_key, seq) WHERE type = 'game_ended')
)

SELECT game_key, seq
FROM running
QUALIFY type IN ('word_accepted', 'word_refused', 'deck_shuffled', 'cards_drawn') AND (
    undone
    OR NOT bool_or(type = 'round_revealed') OVER (PARTITION BY game_key, round_id)
    OR type = 'word_refused' AND bool_or(type = 'refusal_appealed') OVER (PARTITION BY game_key, round_id, seat)
)

-- In the latest games on one keyboard: how many hand-overs there were, the mean seconds from one turn's end to the
-- next turn's start within a Round, and the same between Rounds. A gap of over a minute was a break, and is left out.
WITH steps AS (
    SELECT
        type,
        lag(type) OVER in_order AS type_before,
        (payload ->> 'round') = lag(payload ->> 'round') OVER in_order AS same_round,
        epoch(wall_time) - epoch(lag(wall_time) OVER in_order) AS seconds
    FROM events
    SEMI JOIN (FROM latest_played WHERE venue = 'hot_seat') USING (game_key)
    WHERE type IN ('turn_started', 'word_accepted', 'turn_missed', 'game_paused')
    WINDOW in_order AS (PARTITION BY game_key ORDER BY seq)
)

SELECT count(*) FILTER (same_round), avg(seconds) FILTER (same_round), avg(seconds) FILTER (NOT same_round)
FROM steps
WHERE type = 'turn_started' AND type_before IN ('word_accepted', 'turn_missed') AND seconds BETWEEN 0 AND 60

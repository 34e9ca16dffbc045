-- The players who have refused consent.
SELECT player_id FROM latest_records WHERE kind = 'consent' AND NOT value

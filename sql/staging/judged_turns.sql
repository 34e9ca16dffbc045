-- Each finished turn.
SELECT game_key, round_id, seat, seq, player_id, status, ms, fate
FROM new_submissions
JOIN new_seats USING (game_key, seat)
WHERE fate NOTNULL

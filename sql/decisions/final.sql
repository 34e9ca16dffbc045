-- Finals won by the finalist who usually answers faster.
SELECT game_key, 1 AS count, faster_won::INTEGER AS total FROM raced_finals

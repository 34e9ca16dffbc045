-- Marks for fun when teams race on their own Legs (`first`) and when they share Rounds.
SELECT game_key, person, mode IN $racing::VARCHAR[] AS first, 1 AS count, fun AS total
FROM picked_ratings
WHERE (first OR mode IN $sharing::VARCHAR[]) AND fun NOTNULL

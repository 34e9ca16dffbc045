-- Marks for fun when teams race on their own Legs (`first`) and when they share Rounds.
SELECT game_key, person, mode = 'duos' AS first, 1 AS count, fun AS total
FROM picked_ratings
WHERE mode IN ('duos', 'shared_duos') AND fun NOTNULL

-- Marks for fun in Arena games of people only (`first`) and with AI seats, in the modes rated with AI seats.
SELECT game_key, person, NOT has_ai AS first, 1 AS count, fun AS total
FROM picked_ratings
WHERE (settings ->> 'round_seconds') NOTNULL AND fun NOTNULL
QUALIFY bool_or(has_ai) OVER (PARTITION BY mode)

-- At most so many games of each mode, chosen by their ids alone.
SELECT unnest(arg_min(game_key, hash(game_id), $most)) AS game_key FROM picked GROUP BY mode

-- At most `$most` games of each mode: rated ones first, and otherwise a fixed choice that follows from their ids.
SELECT unnest(arg_min(game_key, (hash(game_id) >> 1) + (rated ISNULL)::UBIGINT * (1::UBIGINT << 63), $most)) AS game_key
FROM picked
LEFT JOIN (SELECT DISTINCT game_id, true AS rated FROM ratings) USING (game_id)
GROUP BY mode

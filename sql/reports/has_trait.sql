SELECT 1 FROM game_traits WHERE trait = $trait LIMIT 1

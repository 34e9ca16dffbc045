-- Unmatched pairs of words by their band of similarity (facts/distances.sql), with some examples.
SELECT band, sum(pairs)::BIGINT AS pairs, arg_min(example, (hash(example), game_key), 12) AS examples
FROM fact_distances
SEMI JOIN open_games USING (game_key)
GROUP BY band

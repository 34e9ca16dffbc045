-- Unmatched pairs of words by their band of similarity (facts/distances.sql), with some examples.
SELECT
    coalesce(['Unrelated', 'Far', 'Fairly close', 'Close', 'Very close'][band + 1], 'Meaning not known') AS closeness,
    band / 5 AS similarity_from,
    sum(pairs)::BIGINT AS pairs,
    sum(pairs) / sum(sum(pairs)) OVER () AS share,
    array_to_string(list_sort(list_distinct(arg_min(example, (hash(example), game_key), 3))), ', ') AS examples,
    sum(pairs * weight) / sum(sum(pairs * weight)) OVER () AS steady_share,
    list(game_key) FILTER ($traced) AS game_keys
FROM fact_distances
JOIN compared_games USING (game_key)
SEMI JOIN open_games USING (game_key)
GROUP BY band
ORDER BY band DESC NULLS LAST

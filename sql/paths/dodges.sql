-- The games in which a used word came back in another form, those with most first.
SELECT
    game_id,
    coalesce(label, day::VARCHAR) AS which,
    count(*) FILTER (plural) AS plurals,
    count(*) FILTER (NOT plural) AS other_forms,
    array_to_string(list(used_word || ' → ' || word ORDER BY round_id, word)[:3], ', ') AS examples
FROM fact_dodges
JOIN picked USING (game_key)
WHERE NOT secret
GROUP BY game_key, game_id, which
ORDER BY count(*) DESC, game_key DESC

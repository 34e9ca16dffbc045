-- The games in which a used word came back in another form, those with most first.
WITH dodged AS (
    SELECT
        game_key,
        count(*) FILTER (plural) AS plurals,
        count(*) FILTER (NOT plural) AS other_forms,
        array_to_string(arg_min(used_word || ' → ' || word, (round_id, word), 3), ', ') AS examples
    FROM fact_dodges
    SEMI JOIN chosen USING (game_key)
    GROUP BY game_key
)

SELECT game_id, coalesce(label, evening::VARCHAR, 'Undated') AS which, plurals, other_forms, examples
FROM dodged
JOIN picked USING (game_key)
WHERE NOT secret
ORDER BY plurals + other_forms DESC, game_key DESC

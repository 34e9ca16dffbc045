-- A row for each word that was played after another form of it had been used: potatoes after potato.
WITH formed AS (FROM used_words JOIN word_forms USING (word))

SELECT
    game_key,
    later.round_id,
    later.word,
    arg_min(used.word, (used.singular != later.singular, used.round_id, used.word)) AS used_word,
    -- One is the other's plural, or has just gained an s (offs). Otherwise it has another ending.
    bool_or(used.singular = later.singular OR rtrim(used.word, 's') = rtrim(later.word, 's')) AS plural
FROM formed AS later
JOIN formed AS used USING (game_key, lane, turn, base)
WHERE later.played AND (used.round_id, used.played) < (later.round_id, true)
GROUP BY ALL
ORDER BY ALL

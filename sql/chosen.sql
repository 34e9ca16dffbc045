-- The keys of the games that pass the filters. Only these are copied; sql/views/picked.sql adds the columns.
SELECT game_key
FROM fact_games
JOIN games ON games.key = fact_games.game_key
LEFT JOIN playtests ON playtests.id = games.playtest_id
WHERE (len($playtests::VARCHAR[]) = 0 OR playtest_id IN $playtests::VARCHAR[] OR playtests.name IN $playtests::VARCHAR[])
    AND (len($modes::VARCHAR[]) = 0 OR mode IN $modes::VARCHAR[])
    AND (len($venues::VARCHAR[]) = 0 OR venue IN $venues::VARCHAR[])
    AND (len($sizes::INTEGER[]) = 0 OR players IN $sizes::INTEGER[])
    AND (len($games::VARCHAR[]) = 0 OR games.id IN $games::VARCHAR[])
    AND ($first_day::DATE ISNULL OR evening >= $first_day::DATE)
    AND ($last_day::DATE ISNULL OR evening <= $last_day::DATE)
    AND (len($without_evenings::VARCHAR[]) = 0 OR concat(evening, '-', playtest_id) NOT IN $without_evenings::VARCHAR[])
    AND coalesce((games.source IN ('simulated', 'demo')) = $simulated::BOOLEAN, true)
    AND (len($without::VARCHAR[]) = 0 OR NOT list_has_any($without::VARCHAR[], [games.id, label]))
    AND ($house_rules != 'left_out' OR house_rules = [])
    AND ($ai OR NOT has_ai)
    AND ($proposals OR NOT proposal)
    AND ($excluded OR (excluded ISNULL AND NOT unplayed))

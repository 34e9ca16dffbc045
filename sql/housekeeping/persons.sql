-- Each named person, with enough of their history to tell two of one name apart.
WITH named AS (
    SELECT person_id, string_agg(DISTINCT own_name, ' = ' ORDER BY own_name) AS names
    FROM people
    WHERE kind = 'person'
    GROUP BY ALL
),

played AS (
    SELECT person_id, count(DISTINCT game_key) AS games, arg_max(playtest, started_at) AS playtest
    FROM picked_seats
    JOIN picked USING (game_key)
    GROUP BY ALL
)

SELECT person_id, names, coalesce(games, 0) AS games, playtest
FROM named
LEFT JOIN played USING (person_id)
ORDER BY lower(names), person_id

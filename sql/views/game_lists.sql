-- The title of the list that each game drew its Seeds or cards from.
SELECT game_key, CASE WHEN list_id ISNULL THEN 'Built in' ELSE coalesce(name, 'deleted list ' || list_id[-4:]) END AS list_title
FROM (SELECT game_key, coalesce(settings ->> 'seed_list', settings ->> 'card_list') AS list_id FROM fact_games)
LEFT JOIN word_lists ON word_lists.id = list_id

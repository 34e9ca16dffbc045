-- The games that the simulator is refitted to: those in which people aim to match, word for word and without a Theme.
-- 300 are enough for its four numbers.
SELECT game_key
FROM picked
WHERE rounds > 0 AND NOT has_ai AND NOT proposal AND theme ISNULL AND mode IN (SELECT mode FROM mode_traits WHERE NOT cards)
    AND coalesce(settings ->> 'odd_one_out', 'off') = 'off' AND (settings ->> 'matching') = 'exact'
ORDER BY hash(game_id)
LIMIT 300

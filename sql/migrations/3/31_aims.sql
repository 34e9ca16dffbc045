-- Three cards changed their measures after format 1, so format 2 kept their new aims as "CARD: SCALE". Those take the
-- cards' names. An aim for the earlier measure, which nothing has read since, goes.
UPDATE preferences
SET value = (
    SELECT coalesce(json_group_object(split_part(key, ':', 1), aim.value), '{}')
    FROM json_each(preferences.value) AS aim
    WHERE key NOT IN ('final', 'game_length', 'duos_length')
)
WHERE name = 'aims';

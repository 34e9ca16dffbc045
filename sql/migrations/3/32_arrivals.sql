-- Who had joined or left the laptop's room was kept beside the agenda, until that was next saved. It takes them in.
WITH arrivals AS (
    SELECT coalesce(list(key) FILTER (each.value = 'true'), []) AS came, list(key) FILTER (each.value = 'false') AS went
    FROM preferences, json_each(preferences.value) AS each
    WHERE name = 'arrivals'
)

UPDATE preferences
SET value = json_merge_patch(value, json_object(
    'absent', [id FOR id IN (value -> 'absent')::VARCHAR[] IF id NOT IN came],
    'left', list_distinct(list_concat(
        [id FOR id IN (value -> 'left')::VARCHAR[] IF id NOT IN came], if((value ->> 'began') NOTNULL, went, [])
    ))
))
FROM arrivals
WHERE name = 'agenda' AND json_extract_string(if(name = 'agenda', value, '{}'), 'venue') = 'room';

DELETE FROM preferences WHERE name = 'arrivals';

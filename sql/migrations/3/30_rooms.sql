-- A room's `plan` becomes its `setup`, without the preset's title, which may hold a name: its tag matches none,
-- so the settings find it. Format 1 recorded no playtest for a room, and could leave several of the laptop's open.
-- The one on show, or else the fullest, stays the laptop's room, and the others go on as its tables.
WITH listed AS (
    SELECT
        key::INTEGER AS place,
        each.value AS room,
        (room ->> 'kind') = 'hosted' AND coalesce(room ->> 'table', '0') = '0' AS of_laptop,
        EXISTS (FROM preferences WHERE name = 'showing' AND contains(value, (room -> 'code')::VARCHAR)) AS shown
    FROM preferences, json_each(if(name = 'rooms', preferences.value, '[]')) AS each
),

ranked AS (
    SELECT *, row_number() OVER (
        PARTITION BY of_laptop ORDER BY shown DESC, json_array_length(room -> 'members') DESC, place
    ) - 1 AS rank
    FROM listed
),

kept AS (
    SELECT
        place,
        json_merge_patch(room, json_object(
            'plan', NULL,
            'table', if(of_laptop, rank, (room ->> 'table')::INTEGER),
            'playtest_id', coalesce(
                nullif(room ->> 'playtest_id', ''), (SELECT value ->> '$' FROM preferences WHERE name = 'playtest')
            )
        )) AS room,
        -- Written in as text, since a merge would drop each setting that is null.
        regexp_replace(ranked.room -> 'plan', '"preset":"(\\.|[^"\\])*"', '"preset_tag":"none"') AS setup
    FROM ranked
)

UPDATE preferences
SET value = coalesce(
    (SELECT '[' || string_agg('{"setup":' || setup || ',' || substr(room, 2), ',' ORDER BY place) || ']' FROM kept), '[]'
)
WHERE name = 'rooms';

-- The set-up's digest of a preset's title was long enough to confirm a guess at it.
UPDATE preferences SET value = regexp_replace(value, '"preset": "[0-9a-f]{16}"', '"preset": ""', 'g') WHERE name = 'set_up';

-- Format 1 stored the simulator's refit, which is now worked out when it is needed.
DELETE FROM preferences WHERE name = 'simulator_refit';

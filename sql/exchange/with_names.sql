-- A sentence of the engine's, with each `{seat}` replaced by that seat's name.
CREATE OR REPLACE TEMP MACRO with_names(why, names) AS CASE WHEN '{' IN why THEN array_to_string([
    CASE WHEN place = 1 THEN part ELSE coalesce(
        names[try_cast(split_part(part, '}', 1) AS INTEGER) + 1] || part[strpos(part, '}') + 1:], '{' || part
    ) END
    FOR part, place IN string_split(why, '{')
], '') ELSE why END

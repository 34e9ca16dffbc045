-- `compared_games`, each with its `part` under the Compare by that reports/comparing.py has put in the variable `split`.
-- Split by a setting, games in which it has no effect are left out, and it no longer sets a variant apart from its mode.
WITH parted AS (
    SELECT
        game_key,
        array_to_string([mode] || [change.label FOR change IN changes IF change.setting != getvariable('split')], '+') AS mode,
        simulated,
        group_id AS unit,
        CASE getvariable('split')
            WHEN '' THEN ''
            WHEN 'room_size' THEN players::VARCHAR
            WHEN 'venue' THEN venue
            WHEN 'theme' THEN CASE WHEN json_exists(defaults, 'theme') THEN coalesce(theme, 'None') END
            WHEN 'preset' THEN preset
            WHEN 'evening' THEN evening::VARCHAR
            WHEN 'experience' THEN experience
            WHEN 'seed_list' THEN CASE WHEN json_exists(defaults, 'seed_list') THEN list_title END
            WHEN 'card_list' THEN CASE WHEN json_exists(defaults, 'card_list') THEN list_title END
            ELSE settings ->> getvariable('split')
        END AS part
    FROM grouped_games
    LEFT JOIN (SELECT mode, defaults FROM mode_traits) USING (mode)  -- A game's `settings` lack those that are null.
    LEFT JOIN (FROM game_experience WHERE getvariable('split') = 'experience') USING (game_key)
    LEFT JOIN (FROM game_lists WHERE getvariable('split') IN ('seed_list', 'card_list')) USING (game_key)
    WHERE (theme NOTNULL OR NOT getvariable('needs_theme'))
        AND (getvariable('only_if') = '' OR json_contains(getvariable('only_if_values'), settings -> getvariable('only_if')))
)

FROM parted WHERE part NOTNULL

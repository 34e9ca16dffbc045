-- A row a game.
WITH logged AS (
    SELECT game_key, max(seq) AS event_count FROM raw_events GROUP BY ALL
),

played AS (
    SELECT
        game_key,
        count(*) FILTER (status = 'revealed') AS rounds,
        bool_or(phase = 'sudden_death') AS sudden_death
    FROM new_rounds
    GROUP BY ALL
),

hidden AS (
    SELECT game_key, max(revealed_seq) FILTER (withheld) > any_value(phase_began) AS withholding
    FROM reveals
    JOIN (SELECT game_key, max(seq) AS phase_began FROM batch_events WHERE type = 'phase_began' GROUP BY ALL) USING (game_key)
    GROUP BY ALL
),

seated AS (
    SELECT game_key, bit_xor(hash(player_id)) AS seated_group FROM new_seats WHERE NOT ai GROUP BY ALL
),

-- Charts keep apart whatever changes the players' aim: a toggle, a house rule, or Odd One Out.
varied AS (
    SELECT
        game_key,
        minutes,
        house_rules,
        [{'setting': name, 'label': name} FOR name IN toggles]
        || [{'setting': name, 'label': name || '=' || (settings ->> name)} FOR name IN coalesce(house_rules, [])]
        || if((settings ->> 'odd_one_out') IN ('replace', 'bonus'), [{'setting': 'odd_one_out', 'label': 'odd_one_out'}], []) AS changes
    FROM (SELECT game_key, settings, coalesce(toggles, []) AS toggles FROM starts)
    LEFT JOIN (SELECT game_key, minutes, house_rules FROM replayed) USING (game_key)
)

SELECT
    game_key,
    event_count,
    mode,
    coalesce(house_rules, []) AS house_rules,  -- the names of those that are on
    array_to_string([mode] || [change.label FOR change IN changes IF change.setting != 'odd_one_out'], '+') AS variant,
    changes,
    array_to_string([mode] || [change.label FOR change IN changes], '+') AS compared_as,
    len(players)::INTEGER AS players,
    sides,
    seated_group,  -- a fingerprint of the set of players, without AI seats
    venue,  -- hot_seat, room, simulated or recorded
    settings::VARCHAR AS settings,  -- JSON, with defaults filled in
    stored_settings::VARCHAR AS stored_settings,
    settings ->> 'theme' AS theme,
    (settings ->> 'round_seconds')::INTEGER AS round_seconds,
    coalesce(proposal, false) AS proposal,
    ai NOTNULL AS has_ai,
    follows,
    follows_as,
    coalesce(outcome, 'running') AS outcome,  -- else matched, won, draw, completed or unfinished
    -- Its words must stay off the screen for now: teams are racing apart (D-1), or this phase's Reveals are withheld.
    starts.outcome ISNULL AND (len(lanes) > 1 OR coalesce(withholding, false)) AS secret,
    coalesce(starts.outcome IN ('won', 'draw'), false) AND coalesce(played.rounds, 0) = 0 AS unplayed,  -- such as a walkover
    reason AS end_reason,
    why,
    coalesce(rounds, 0)::INTEGER AS rounds,  -- revealed, in all lanes and in sudden death; fact_outcomes has the game's length
    round(minutes * 60000)::BIGINT AS clock_ms,
    coalesce(sudden_death, false) AS sudden_death,
    ended_at
FROM starts
JOIN logged USING (game_key)
LEFT JOIN played USING (game_key)
LEFT JOIN hidden USING (game_key)
LEFT JOIN seated USING (game_key)
JOIN varied USING (game_key)
ORDER BY game_key

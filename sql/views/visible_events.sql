-- The log of every game, as far as its facts go. An event that is still secret keeps its place but not its contents.
SELECT
    events.game_key,
    events.seq,
    CASE WHEN fact_secrets.seq ISNULL THEN type ELSE 'withheld' END AS type,
    version,
    wall_time,
    CASE WHEN fact_secrets.seq ISNULL THEN payload ELSE '{}' END AS payload
FROM events
JOIN fact_games ON fact_games.game_key = events.game_key AND events.seq <= fact_games.event_count
LEFT JOIN fact_secrets ON fact_secrets.game_key = events.game_key AND fact_secrets.seq = events.seq

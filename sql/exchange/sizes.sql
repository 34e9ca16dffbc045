SELECT (SELECT count(*) FROM games) AS stored_games, coalesce(sum(event_count), 0)::BIGINT AS picked_events FROM picked

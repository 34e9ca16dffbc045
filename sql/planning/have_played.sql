-- Everyone who has had a seat in a real game, under the id that they count under.
WITH seated AS (
    SELECT DISTINCT unnest((payload -> 'players')::VARCHAR[]) AS id
    FROM events
    WHERE seq = 1 AND game_key IN (SELECT key FROM games WHERE source IN ('played', 'imported'))
)

SELECT DISTINCT coalesce(same_as, id) FROM seated JOIN players USING (id)

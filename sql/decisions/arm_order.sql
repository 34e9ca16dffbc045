-- How evenly a comparison's two arms have been played.
SELECT
    upper(arm) AS arm,
    count(*) AS games,
    count(DISTINCT group_id) AS groups,
    count(*) FILTER (turn = 1) AS first,
    bool_or(simulated) AS simulated
FROM (
    SELECT *, row_number() OVER (PARTITION BY group_id ORDER BY started_at, game_key) AS turn
    FROM picked
    JOIN picked_groups USING (game_key)
    WHERE rounds > 0
)
GROUP BY ALL
ORDER BY ALL

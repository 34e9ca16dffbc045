-- Those who played or rated the picked games, and the players that they are linked to.
WITH present AS (
    SELECT player_id FROM shown_seats
    UNION
    SELECT player_id FROM ratings SEMI JOIN picked USING (game_id)
),

wanted AS (
    SELECT player_id FROM present
    UNION
    SELECT same_as FROM shown_players SEMI JOIN present USING (player_id)
)

SELECT player_id, player, kind, same_as
FROM shown_players
SEMI JOIN wanted USING (player_id)
ORDER BY player_id

-- Those who played, rated or answered; if every game is picked, everyone with a roster record too. Then everyone who
-- is linked to one of them and has a roster record, and the players that all these count under.
WITH present AS (
    SELECT player_id FROM shown_seats
    UNION
    SELECT player_id FROM ratings SEMI JOIN picked USING (game_id)
    UNION
    SELECT player_id FROM picked_answers
    UNION
    SELECT player_id FROM picked_comments
    UNION
    SELECT player_id FROM roster_records WHERE (SELECT count(*) FROM picked) = (SELECT count(*) FROM games)
),

persons AS (
    SELECT coalesce(same_as, player_id) AS player_id FROM shown_players SEMI JOIN present USING (player_id)
)

SELECT player_id FROM present
UNION
SELECT player_id FROM persons
UNION
SELECT player_id FROM shown_players SEMI JOIN roster_records USING (player_id) WHERE same_as IN (FROM persons)

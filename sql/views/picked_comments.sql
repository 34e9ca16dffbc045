-- The comments on the picked games and on their evenings, but for those of people who have refused consent.
SELECT *
FROM comments
ANTI JOIN declined USING (player_id)
WHERE game_id IN (SELECT game_id FROM picked)
    OR game_id ISNULL AND (playtest_id, day) IN (SELECT (playtest_id, evening) FROM picked)

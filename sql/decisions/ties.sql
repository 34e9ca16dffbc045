-- Games with scores that were played to the end, and whether they ended level at the top.
SELECT game_key, tied FROM fact_outcomes SEMI JOIN picked USING (game_key) WHERE finished AND tied NOTNULL

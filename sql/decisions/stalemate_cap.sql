-- Each game's Stages and sudden deaths: the Rounds that each `lasted` under the `cap`, and whether a match `ended` it.
SELECT
    game_key,
    cap,
    list(lasted ORDER BY lasted, settled) AS lasted,
    list(coalesce(settled, false) ORDER BY lasted, settled) AS ended
FROM fact_contests
SEMI JOIN picked USING (game_key)
GROUP BY ALL

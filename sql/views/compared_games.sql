-- The picked games, under the headings by which charts compare them. `mode` keeps apart whatever changes the players'
-- aim: a variant, or Odd One Out.
SELECT
    game_key,
    variant || CASE WHEN regexp_matches(settings, '"odd_one_out": ?"(replace|bonus)"') THEN '+odd_one_out' ELSE '' END AS mode,
    players AS room_size,
    venue,
    simulated
FROM picked

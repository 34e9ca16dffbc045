-- What the unmatched Rounds of each quick or long run were like, up to its twentieth, so that one endless game cannot
-- outweigh the rest. Each trait is counted where it can be told.
SELECT game_key, run, phase, pace, trait, count(*) FILTER (has) AS with_it, count(*) AS told
FROM (SELECT game_key, run, phase, pace, close, crossed, near_miss, dodged FROM picked_runs WHERE NOT matched AND step <= 20)
UNPIVOT (has FOR trait IN (close, crossed, near_miss, dodged))
WHERE pace NOTNULL
GROUP BY ALL

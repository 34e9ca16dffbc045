-- How many games each switch of the filters keeps out. Run it on a reader with all those switches open.
SELECT
    count(*) FILTER (simulated != $simulated) AS other_source,
    count(*) FILTER (simulated = $simulated AND has_ai AND NOT $ai AND excluded ISNULL) AS ai,
    count(*) FILTER (simulated = $simulated AND proposal AND NOT $proposals AND excluded ISNULL) AS proposals,
    count(*) FILTER (simulated = $simulated AND excluded NOTNULL) AS excluded
FROM picked
WHERE NOT unplayed

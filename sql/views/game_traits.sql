-- A row for each trait that a picked game has. A toggle, too, can make a game a proposal.
SELECT game_key, trait
FROM (SELECT game_key, mode FROM picked)
JOIN (FROM mode_traits UNPIVOT (has FOR trait IN (COLUMNS(* EXCLUDE (mode, title, base, defaults, proposal))))) USING (mode)
WHERE has
UNION ALL
SELECT game_key, 'proposal' FROM picked WHERE proposal

-- How many of the picked games of these modes (of any, if none is given) have a house rule.
SELECT count(*) AS games FROM picked WHERE house_rules != [] AND (len($modes::VARCHAR[]) = 0 OR mode IN $modes::VARCHAR[])

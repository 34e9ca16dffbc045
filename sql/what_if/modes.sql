-- How many ended games each mode has.
SELECT mode, count(*) AS games FROM picked WHERE outcome != 'running' GROUP BY mode

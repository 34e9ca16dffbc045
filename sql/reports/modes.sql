-- How many of the picked games each mode has.
SELECT compared_as AS mode, count(*) AS games FROM picked GROUP BY ALL

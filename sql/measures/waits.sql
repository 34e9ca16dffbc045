-- Each wait for a match, once or, `$by_seat`, once for everyone who waited.
SELECT *, unnest(CASE WHEN $by_seat THEN seats ELSE seats[:1] END) AS seat FROM fact_waits

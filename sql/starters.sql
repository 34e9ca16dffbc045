-- For the SQL box: each measure as a query over the exported tables. A question's splits take the place of the marks.

-- turn-matches
SELECT variant, /* splits */ count(*) FILTER (matched) AS matched, count(*) AS turns
FROM log
GROUP BY ALL ORDER BY ALL;

-- timeouts
SELECT variant, /* splits */ count(*) FILTER (timed_out) AS timeouts, count(*) AS turns
FROM log
WHERE timed AND round_seconds NOTNULL
GROUP BY ALL ORDER BY ALL;

-- refusals
SELECT variant, /* splits */ sum(refused) AS refused, sum(log.refused) + count(word) AS tries
FROM log
WHERE venue != 'recorded'
GROUP BY ALL ORDER BY ALL;

-- points
SELECT variant, /* splits */ sum(points) AS points, count(*) AS turns
FROM log
WHERE log.points NOTNULL
GROUP BY ALL ORDER BY ALL;

-- pair-matches
SELECT variant, /* splits */ sum(group_size - 1) / sum(words - 1) AS share
FROM (SELECT *, count(word) OVER (PARTITION BY game_id, round_id) AS words FROM log)
WHERE word NOTNULL AND words > 1
GROUP BY ALL ORDER BY ALL;

-- near-misses
SELECT variant, /* splits */ count(*) FILTER (near_miss) AS words_in_a_near_miss, count(word) AS words
FROM log
GROUP BY ALL ORDER BY ALL;

-- seconds-to-answer
SELECT variant, /* splits */ count(*) AS turns, quantile_disc(coalesce(seconds, round_seconds), 0.5) AS median_seconds
FROM log
WHERE timed
GROUP BY ALL ORDER BY ALL;

-- rounds-to-match
SELECT variant, /* splits */ count(*) / nullif(count(*) FILTER (matched), 0) AS turns_for_each_match
FROM log
GROUP BY ALL ORDER BY ALL;

-- round-times
SELECT variant, /* splits */ count(*) AS rounds, median(seconds) AS median_seconds
FROM (SELECT DISTINCT variant, /* splits */ game_id, round_id FROM log)
JOIN (SELECT game_id, round_id, seconds FROM rounds WHERE seconds NOTNULL) USING (game_id, round_id)
GROUP BY ALL ORDER BY ALL;

-- game-times
SELECT variant, /* splits */ count(*) AS games, median(clock_seconds) AS median_seconds
FROM (SELECT DISTINCT variant, /* splits */ game_id FROM log WHERE outcome NOT IN ('running', 'unfinished'))
JOIN (SELECT game_id, clock_seconds FROM games WHERE clock_seconds NOTNULL) USING (game_id)
GROUP BY ALL ORDER BY ALL;

-- game-rounds
SELECT variant, /* splits */ count(*) AS games, median(rounds) AS median_rounds
FROM (SELECT DISTINCT variant, /* splits */ game_id FROM log WHERE outcome != 'running')
JOIN (SELECT game_id, max(round) AS rounds FROM log WHERE phase != 'sudden_death' GROUP BY ALL) USING (game_id)
GROUP BY ALL ORDER BY ALL;

-- wins
SELECT variant, /* splits */ count(*) FILTER (place = 1) AS wins, count(*) AS results
FROM (SELECT DISTINCT variant, /* splits */ game_id, seat AS own_seat, place FROM log WHERE place NOTNULL)
GROUP BY ALL ORDER BY ALL;

-- ties
SELECT variant, /* splits */ count(*) FILTER (sudden_death) AS sudden_deaths, count(*) AS games
FROM (SELECT DISTINCT variant, /* splits */ game_id FROM log WHERE points NOTNULL AND place NOTNULL)
JOIN (SELECT game_id, sudden_death FROM games) USING (game_id)
GROUP BY ALL ORDER BY ALL;

-- ratings
SELECT variant, /* splits */ count(fun) AS ratings, avg(fun) AS fun, avg(fairness) AS fairness, avg(pace) AS pace
FROM (SELECT DISTINCT variant, /* splits */ game_id, seat AS own_seat, fun, fairness, pace FROM log)
GROUP BY ALL ORDER BY ALL;

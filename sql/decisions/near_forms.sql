-- Words of one Round that differed only in their form or spelling.
SELECT DISTINCT game_key, word_a, word_b FROM fact_near_misses SEMI JOIN picked USING (game_key) WHERE kind != 'meaning'

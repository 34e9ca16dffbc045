FROM query_table($table) WHERE game_key = $key

-- The picked games in runs of about $games, each as its first and last key.
SELECT min(game_key) AS first, max(game_key) AS last FROM picked GROUP BY game_key // $games ORDER BY first

-- A row for each step of a game: a player was shown `word` as a reference, and played `next_word`, first in `round`.
WITH taken AS (
    SELECT tried.game_key, unnest("references"[seat]) AS word, tried.word AS next_word, tried.round
    FROM new_submissions AS tried
    JOIN reveals ON reveals.game_key = tried.game_key AND reveals.round = round_id
    WHERE tried.status = 'accepted' AND round_status = 'revealed'
)

SELECT game_key, word, next_word, min(round) AS round
FROM taken
GROUP BY ALL
ORDER BY ALL

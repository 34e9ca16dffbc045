-- Wins by seat, or in Duos by team.
SELECT DISTINCT game_key, side + 1 AS seat, 1 AS count, won AS total, fair FROM contested_wins

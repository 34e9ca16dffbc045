-- The picked games, under the headings by which charts compare them, with the `unit` that intervals treat as independent.
-- A game of over 30 Rounds and four times its mode's median has the `weight` that makes it count as one of that length.
SELECT
    game_key,
    compared_as AS mode,
    players AS room_size,
    venue,
    group_id AS unit,
    least(1, greatest(30, 4 * quantile_disc(nullif(rounds, 0), 0.5) OVER (PARTITION BY compared_as)) / greatest(rounds, 1)) AS weight
FROM grouped_games

-- The picked games, under the headings by which charts compare them, with the `unit` that intervals treat as independent.
SELECT game_key, compared_as AS mode, players AS room_size, venue, simulated, group_id AS unit FROM grouped_games

-- One evening's games, the latest first, and whether each counts in statistics.
SELECT game_key, excluded ISNULL AND NOT unplayed AS counts
FROM picked
WHERE evening = $day AND playtest_id IS NOT DISTINCT FROM $playtest::VARCHAR
ORDER BY started_at DESC, game_key DESC

-- A fingerprint of what the Decision board reads, so that a plan can say when that has changed.
WITH counted AS (
    SELECT key AS game_key, id AS game_id FROM games WHERE source IN ('played', 'imported') AND excluded ISNULL
)

SELECT concat_ws(
    ' ',
    (SELECT coalesce(sum(game_key), 0) FROM events SEMI JOIN counted USING (game_key) WHERE type = 'game_ended'),
    (SELECT count(fun) + count(fairness) + count(pace) FROM ratings SEMI JOIN counted USING (game_id)),
    (SELECT hash(value) FROM preferences WHERE name = 'aims'),
    (SELECT count(*) FROM decisions WHERE source != 'demo'),
    (SELECT bit_xor(hash(id)) FROM experiments WHERE active)
)

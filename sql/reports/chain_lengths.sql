-- Chain Reaction games by their number of links. Chains that break after different numbers of Rounds are kept apart.
WITH chains AS (
    SELECT
        game_key,
        variant AS mode,
        (settings ->> 'chain_rounds')::INTEGER AS breaks_after,
        end_reason IS NOT DISTINCT FROM 'chain_broke' AS broke,
        count(*) FILTER (all_matched) AS links
    FROM picked
    JOIN fact_rounds USING (game_key)
    WHERE (settings ->> 'chain_reaction')::BOOLEAN AND status = 'revealed'
    GROUP BY 1, 2, 3, 4
)

SELECT mode, breaks_after, links, count(*) FILTER (broke) AS broke, count(*) FILTER (NOT broke) AS unfinished,
    list(game_key) FILTER ($traced) AS game_keys
FROM chains
GROUP BY ALL
ORDER BY ALL

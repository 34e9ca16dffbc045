-- How the lead went in the picked games.
FROM fact_leads SEMI JOIN picked USING (game_key)

-- The whole history of decisions. The demo's come only with its games.
SELECT * FROM decisions WHERE source <> 'demo' OR EXISTS (FROM picked WHERE picked.source = 'demo')

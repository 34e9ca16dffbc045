-- A row a game, with the figures that meld_engine/outcome.py defines.
SELECT * EXCLUDE (house_rules) FROM replayed

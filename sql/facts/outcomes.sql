-- A row a game, with the figures that meld_engine/outcome.py defines.
FROM replayed

"""Estimators on arrays and frames. They know nothing of games, SQL or charts."""

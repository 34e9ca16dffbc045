"""The one owner of DuckDB: stored tables, the event log, derived facts and snapshots."""

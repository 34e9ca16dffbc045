"""Runs a user's SQL on copies of tables, in a database that can reach no file and no network."""

import threading
from collections.abc import Mapping

import duckdb
import polars as pl

from meld_engine.errors import MeldError
from meld_lab.store.connection import MEMORY_LIMIT, connect

MOST_ROWS = 100_000
"""Of a query that has a time limit."""
_LIMITED = f"SET threads = 1; SET memory_limit = '{MEMORY_LIMIT}'; SET temp_directory = ''"
_LOCKED = "SET TimeZone = 'UTC'; SET enable_external_access = false; SET lock_configuration = true"


def select(tables: Mapping[str, pl.DataFrame], query: str, seconds: float | None = None) -> pl.DataFrame:
    """With a limit in `seconds` it shares the app's process, and so gets one thread, little memory and MOST_ROWS."""
    with connect() as scratch:
        for name, rows in tables.items():
            scratch.register(name, rows)
        scratch.execute(f"{_LIMITED}; {_LOCKED}" if seconds else _LOCKED)
        alarm = threading.Timer(seconds or 0, scratch.interrupt)
        try:
            statements = scratch.extract_statements(query)
            if not statements or statements[-1].type != duckdb.StatementType.SELECT:
                raise MeldError("This can only read. Write a SELECT query.")
            if seconds:
                alarm.start()
            result = scratch.sql(query)
            frame: pl.DataFrame = (result.limit(MOST_ROWS + 1) if seconds else result).pl()
        except (duckdb.Error, pl.exceptions.PolarsError, OSError) as error:
            if alarm.finished.is_set():
                raise MeldError(f"The query was stopped after {seconds:g} seconds. Ask for less.") from None
            raise MeldError(str(error)) from None
        finally:
            alarm.cancel()
    if seconds and frame.height > MOST_ROWS:
        raise MeldError(f"The result has over {MOST_ROWS:,} rows. Group them, or use the notebook.")
    return frame

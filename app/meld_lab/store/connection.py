"""How every DuckDB connection is opened, and where its SQL comes from."""

from functools import cache
from pathlib import Path

import duckdb

from meld_engine.errors import MeldError
from meld_lab.paths import SQL

Connection = duckdb.DuckDBPyConnection


class DatabaseBusy(MeldError):
    """Another process holds the file."""


def connect(path: Path | None = None) -> Connection:
    """A connection that never downloads an extension. Without a path, to an empty database in memory."""
    config: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False}
    try:
        return duckdb.connect(path or ":memory:", config=config)
    except duckdb.IOException as error:
        if any(sign in str(error) for sign in ("set lock", "another process", "already open")):
            raise DatabaseBusy(
                f"{path} is in use by another program, most likely another copy of this app. "
                "Use that copy or close it, or choose another database with --db."
            ) from error
        raise


@cache
def sql(name: str) -> str:
    """The text of sql/NAME.sql: one SELECT."""
    return (SQL / f"{name}.sql").read_text(encoding="utf-8")


@cache
def sql_files(folder: str) -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in (SQL / folder).glob("*.sql")))


def literal(value: object) -> str:
    """A quoted SQL string, for the few statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"

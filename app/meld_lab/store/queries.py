"""What the SQL reads besides stored tables: other SQL files, and the table of modes."""

import json
import re
from functools import cache, lru_cache
from typing import Any

import polars as pl
import pyarrow as pa

from meld_engine.registry import MODES, defaults_of, traits_of
from meld_lab.store.connection import Connection, connect, sql, sql_files

shared_scratch = cache(connect)
"""An empty database in memory. Take a cursor of it, and make only temporary tables."""


@lru_cache(maxsize=512)
def inputs_of(query: str) -> frozenset[str]:
    """The tables that a query names after FROM and JOIN, as DuckDB's parser reads it."""
    with shared_scratch().cursor() as cursor:
        tree = cursor.execute("SELECT json_serialize_sql(?)", [query]).fetchall()[0][0]
    return frozenset(re.findall(r'"table_name":"(\w+)"', tree))


@lru_cache(maxsize=128)
def with_views(query: str) -> str:
    """A SELECT with the sql/views that it names written in, for use without a `Reader`."""
    names = sorted(inputs_of(query).intersection(sql_files("views")))
    views = ", ".join(f"{name} AS ({with_views(sql(f'views/{name}'))})" for name in names)
    return f"WITH {views} FROM ({query})" if views else query


def mode_rows() -> list[dict[str, str | bool]]:
    """A row a mode: its traits, and the `defaults` of its settings as JSON."""
    return [traits_of(mode) | {"defaults": json.dumps(defaults_of(mode))} for mode in MODES]


def mode_traits(_: Connection | None = None) -> pl.DataFrame:
    return pl.DataFrame(mode_rows())


def execute_on(connection: Connection, statement: str, given: pl.DataFrame | pa.Table) -> list[tuple[Any, ...]]:
    """Run a statement that reads this frame as the table `given`."""
    connection.register("given", given)
    rows = connection.execute(statement).fetchall()
    connection.unregister("given")
    return rows


def append_rows(connection: Connection, table: str, rows: pl.DataFrame | pa.Table) -> None:
    """`rows` has the table's columns, in order. `execute_on` would keep them in memory until the transaction ends."""
    connection.from_arrow(rows).insert_into(table)


def make_table(connection: Connection, name: str, frame: pl.DataFrame) -> None:
    execute_on(connection, f"CREATE OR REPLACE TEMP TABLE {name} AS FROM given", frame)

"""The stored tables as their classes declare them: what to export, merge, take back, mask and erase."""

import inspect
from dataclasses import dataclass
from datetime import date
from graphlib import TopologicalSorter
from typing import Any, TypeVar, get_args

import polars as pl
from pydantic import NaiveDatetime

from meld_lab.store.declarations import ExportedAs, FreeText, Local, RefersTo, Shared, Since
from meld_lab.store.tables import Stored

T = TypeVar("T")
_TYPES: dict[object, pl.DataType] = {
    str: pl.String(),
    int: pl.Int32(),
    float: pl.Float64(),
    bool: pl.Boolean(),
    date: pl.Date(),
    NaiveDatetime: pl.Datetime("us"),
}


@dataclass(frozen=True)
class StoredColumn:
    table: str
    name: str
    exported_as: str
    dtype: pl.DataType
    is_json: bool
    required: bool
    in_key: bool
    meaning: str
    since: int
    refers_to: RefersTo | None
    free_text: FreeText | None
    local: Local | None


@dataclass(frozen=True)
class StoredTable:
    name: str
    noun: str
    """What a row is called."""
    meaning: str
    shared: Shared | None
    columns: dict[str, StoredColumn]
    key: list[str]

    @property
    def exported(self) -> list[StoredColumn]:
        return [column for column in self.columns.values() if not column.local]

    def referring(self, target: str) -> list[str]:
        """The columns that hold an id from that table."""
        return [name for name, each in self.columns.items() if each.refers_to and each.refers_to.table == target]


def _table(model: type[Stored]) -> StoredTable:
    name = str(model.__tablename__)
    stored, noun = Stored.metadata.tables[name], name.removesuffix("s").replace("_", " ")
    columns = {}
    for column, field in model.model_fields.items():
        marks = field.metadata
        kind = next(iter(get_args(field.annotation)), field.annotation)  # Of `int | None`, int.
        is_json = str(stored.columns[column].type) == "JSON"
        usual = f"{name.removesuffix('s')}_id" if column == "id" else column
        columns[column] = StoredColumn(
            table=name,
            name=column,
            exported_as=(_mark(marks, ExportedAs) or ExportedAs(usual)).name,
            dtype=pl.String() if is_json else _TYPES[kind],
            is_json=is_json,
            required=is_json or not stored.columns[column].nullable,
            in_key=stored.columns[column].primary_key,
            meaning=" ".join((field.description or (f"The {noun}." if column == "id" else "")).split()),
            since=(_mark(marks, Since) or Since(1)).format,
            refers_to=_mark(marks, RefersTo),
            free_text=_mark(marks, FreeText),
            local=_mark(marks, Local),
        )
    meaning = " ".join(inspect.cleandoc(model.__doc__ or "").split("\n\n")[0].split())
    return StoredTable(name, noun, meaning, model.shared, columns, stored.primary_key.columns.keys())


def _mark(marks: list[Any], kind: type[T]) -> T | None:
    return next((mark for mark in marks if isinstance(mark, kind)), None)


STORED = {table.name: table for table in map(_table, Stored.__subclasses__())}
SHARED = {name: table for name, table in STORED.items() if table.shared}
_COLUMNS = [column for table in STORED.values() for column in table.columns.values()]
FREE_TEXT = [column for column in _COLUMNS if column.free_text]
AUTHORS = [column for column in _COLUMNS if column.refers_to and column.refers_to.erased_too]


def references_to(target: str) -> list[tuple[str, str]]:
    """Each table and column that holds an id from another table, `target`."""
    return [(name, column) for name, table in STORED.items() if name != target for column in table.referring(target)]


def is_used(table: str) -> str:
    """SQL for whether a row of another table refers to a row of this one."""
    uses = [f"EXISTS (FROM {name} WHERE {name}.{column} = {table}.id)" for name, column in references_to(table)]
    return f"({' OR '.join(uses) or 'false'})"


BESIDE_GAMES = [
    name
    for name in TopologicalSorter({name: [user for user, _ in references_to(name)] for name in SHARED}).static_order()
    if name in SHARED and name not in ("games", "events")
]
"""The other shared tables, each after those that refer to it."""

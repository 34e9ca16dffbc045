"""The stored tables as their classes declare them: what to export, merge, take back, mask and erase."""

from datetime import date
from graphlib import TopologicalSorter
from typing import Any, TypeVar, get_args

import polars as pl
from pydantic import NaiveDatetime

from meld_lab.store.declarations import ExportedAs, FreeText, Local, RefersTo, Since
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


class StoredColumn:
    def __init__(self, model: type[Stored], name: str) -> None:
        self.table, self.name = str(model.__tablename__), name
        field, stored = model.model_fields[name], Stored.metadata.tables[self.table].columns[name]
        marks, noun = field.metadata, self.table.removesuffix("s")
        self.exported_as = (_mark(marks, ExportedAs) or ExportedAs(f"{noun}_id" if name == "id" else name)).name
        self.is_json, self.in_key = str(stored.type) == "JSON", stored.primary_key
        self.required = self.is_json or not stored.nullable
        self.dtype = _TYPES[next(iter(get_args(field.annotation)), field.annotation)]  # Of `int | None`, int.
        self.meaning = _first_paragraph(field.description or f"The {noun.replace('_', ' ')}." * (name == "id"))
        self.since = (_mark(marks, Since) or Since(1)).format
        self.refers_to, self.free_text, self.local = _mark(marks, RefersTo), _mark(marks, FreeText), _mark(marks, Local)
        self.theme_at = self.free_text.theme_at if self.free_text else ""
        self.names_a_theme = bool(self.theme_at) or (self.table, name) == ("word_lists", "name")


class StoredTable:
    def __init__(self, model: type[Stored]) -> None:
        self.name, self.shared = str(model.__tablename__), model.shared
        self.noun = self.name.removesuffix("s").replace("_", " ")
        self.meaning = _first_paragraph(model.__doc__ or "")
        self.columns = {name: StoredColumn(model, name) for name in model.model_fields}
        self.key = [name for name, column in self.columns.items() if column.in_key]
        self.exported = [column for column in self.columns.values() if not column.local]

    def referring(self, target: str) -> list[str]:
        """The columns that hold an id from that table."""
        return [name for name, each in self.columns.items() if each.refers_to and each.refers_to.table == target]


def _first_paragraph(docstring: str) -> str:
    return " ".join(docstring.split("\n\n")[0].split())


def _mark(marks: list[Any], kind: type[T]) -> T | None:
    return next((mark for mark in marks if isinstance(mark, kind)), None)


STORED = {table.name: table for table in map(StoredTable, Stored.__subclasses__())}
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

"""Hides people's names from a reader."""

import polars as pl

from meld_lab.store import free_text
from meld_lab.store.queries import execute_on
from meld_lab.store.reader import Reader
from meld_lab.store.schema import FREE_TEXT


def masked(reader: Reader, everyone: bool = False) -> Reader:
    """A reader of the same games whose tables lack the names of those who refused consent, or everyone's."""
    hidden, hide = free_text.hidden_people(reader.connection, everyone)
    if hide is None:
        return reader
    other = reader.refiltered()
    _shadow(other, "players", "name", "id", hidden)
    for column in FREE_TEXT:
        changes = free_text.replacements(column, free_text.texts_in(other.connection, column), hide)
        _shadow(other, column.table, column.name, column.name, changes)
    return other


def _shadow(reader: Reader, table: str, column: str, known_by: str, changes: dict[str, str]) -> None:
    """Change a temporary copy of the table, which this reader's queries then find first."""
    if changes:
        reader.connection.execute(f"CREATE TEMP TABLE IF NOT EXISTS {table} AS FROM {table}")
        given = pl.DataFrame({"was": changes.keys(), "becomes": changes.values()})
        execute_on(
            reader.connection, f"UPDATE temp.{table} SET {column} = becomes FROM given WHERE {known_by} = was", given
        )

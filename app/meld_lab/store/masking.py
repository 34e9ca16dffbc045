"""The one door out: every `Reader` sees the database through a `Mask`, unless it asks not to.

A mask puts copies of the tables that hold names in front of the stored ones. So whatever is worked out from them,
by any query, report or export, is masked too. Played words are not.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import polars as pl

from meld_lab.store import free_text
from meld_lab.store.connection import Connection, literal
from meld_lab.store.database import Store
from meld_lab.store.names import erased_name, name_key, pseudonym
from meld_lab.store.queries import with_views
from meld_lab.store.themes import rethemed_sql

if TYPE_CHECKING:
    from meld_lab.store.schema import StoredColumn

_PEOPLE = "SELECT player_id, person_id, player_id IN (FROM declined) FROM people WHERE kind = 'person'"


@dataclass
class Mask:
    hide: free_text.Hide = lambda text, label: text
    changes: dict[str, str] = field(default_factory=dict)
    """What becomes of each stored text that holds a name."""
    _copies: dict[str, pl.DataFrame] = field(default_factory=dict)
    _views: dict[str, str] = field(default_factory=dict)
    """For tables that are too long to copy."""

    def cover(self, connection: Connection) -> None:
        for table, rows in self._copies.items():
            connection.register(table, rows)
        for table, query in self._views.items():
            connection.execute(f"CREATE TEMP VIEW {table} AS {query}")

    def shown(self, stored: str) -> str:
        return self.changes.get(stored, stored)

    def with_originals(self, texts: Iterable[str]) -> list[str]:
        """So that a filter can name a playtest or a game as it is stored, or as it is shown."""
        texts = list(texts)
        return [*texts, *(old for old, new in self.changes.items() if new in texts)] if texts else []

    def _add(self, cursor: Connection, table: str, columns: list[StoredColumn], prose: bool) -> None:
        themes = {
            column: self._changes(column, free_text.texts_in(cursor, column)) for column in columns if column.theme_at
        }
        replaced = {
            column.name: rethemed_sql(column.name, column.theme_at, changes, column.free_text.only_where)
            for column, changes in themes.items()
            if changes and column.free_text
        }
        if table == "events":
            if replaced:
                self._views["events"] = _replacing(cursor, table, replaced)
                self._views["fact_games"] = _replacing(cursor, "fact_games", _facts_with(*themes.values()))
            return
        rows = stored = pl.DataFrame(cursor.sql(_replacing(cursor, table, replaced)).pl())
        for column in (column for column in columns if column not in themes):
            text = pl.col(column.name)
            if prose or not (column.free_text and column.free_text.prose):
                rows = rows.with_columns(text.replace(self._changes(column, rows[column.name].drop_nulls())))
            elif column.required:
                rows = rows.clear()
            else:
                rows = rows.with_columns(
                    pl.when(text.is_not_null()).then(pl.lit(free_text.LEFT_OUT)).alias(column.name)
                )
        if table != "games" or not rows.equals(stored):  # A copy also keeps out what is written from now on.
            self._copies[table] = rows

    def _changes(self, column: StoredColumn, texts: Iterable[str]) -> dict[str, str]:
        changes = free_text.replacements(column, texts, self.hide)
        self.changes |= changes
        return changes


def mask_for(cursor: Connection, everyone: bool = False, prose: bool = True) -> Mask:
    """Hides those who refused consent, or `everyone`. Without `prose`, notes, comments and reasons are left out."""
    people = cursor.execute(with_views(_PEOPLE)).fetchall()
    if not everyone and not any(declined for *_, declined in people):
        return Mask()
    from meld_lab.store.schema import FREE_TEXT  # Not at the top, so that `meld report` starts without SQLModel.

    person_of = {player: person for player, person, _ in people}
    names = [(name, person_of.get(player, player)) for name, player in free_text.names_in(cursor)]
    hidden = {person for _, person, declined in people if declined or everyone}
    # A namesake may be the same person, from another laptop and not yet linked.
    refused = {name_key(name) for name, person in names if person in hidden}
    hidden |= {person for name, person in names if name_key(name) in refused}
    mask = Mask(free_text.with_pseudonyms(names, None if everyone else hidden))
    players = pl.DataFrame(cursor.table("players").pl())
    codes = {
        player: pseudonym(person_of[player])
        for player, name in players.select("id", "name").rows()
        if person_of.get(player) in hidden and (everyone or name != erased_name(player))
    }
    mask._copies["players"] = players.with_columns(
        name=pl.col("id").replace_strict(codes, default=pl.col("name"), return_dtype=pl.String)
    )
    for table in dict.fromkeys(column.table for column in FREE_TEXT):
        mask._add(cursor, table, [column for column in FREE_TEXT if column.table == table], prose)
    return mask


def hide_refused(store: Store, text: str) -> str:
    """For a command's message that may quote a name."""
    return mask_of(store).hide(text, False)


def as_stored(store: Store, theme: str) -> str:
    """A Theme that was read through the mask, as in a plan or a comparison, must find its list when it is played."""
    originals = mask_of(store).with_originals([theme])[1:] if free_text.holds_stand_in(theme) else []
    return originals[0] if originals else theme


def mask_of(store: Store) -> Mask:
    def made() -> Mask:
        with store.cursor() as cursor:
            return mask_for(cursor)

    return store.once_a_revision("mask", made)


def _facts_with(themes: Mapping[str, str]) -> dict[str, str]:
    cases = " ".join(f"WHEN {literal(old)} THEN {literal(new)}" for old, new in themes.items())
    settings = {name: rethemed_sql(name, "$.theme", themes) for name in ("settings", "stored_settings")}
    return settings | {"theme": f"CASE theme {cases} ELSE theme END"}


def _replacing(cursor: Connection, table: str, columns: Mapping[str, str]) -> str:
    """A query of the stored table, with these expressions for those columns."""
    database = cursor.execute("SELECT current_database()").fetchall()[0][0].replace('"', '""')
    replaced = ", ".join(f"{expression} AS {name}" for name, expression in columns.items())
    return f"""SELECT * {f"REPLACE ({replaced})" if columns else ""} FROM "{database}".main.{table}"""

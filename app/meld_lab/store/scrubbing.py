"""Finds and removes people's names in open databases of any format. erasure.py does that to a lab's files."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from meld_engine.settings import MAX_TEXT
from meld_lab.store import free_text
from meld_lab.store.connection import Connection
from meld_lab.store.ids import renewed
from meld_lab.store.names import erased_name
from meld_lab.store.queries import with_views
from meld_lab.store.schema import AUTHORS, FREE_TEXT, STORED, StoredColumn
from meld_lab.store.themes import rethemed, rethemed_sql, theme_sql
from meld_lab.store.undo_records import retitle_presets
from meld_lab.words.mentions import spellings
from meld_lab.words.own import theme_key


@dataclass(frozen=True)
class TextChange:
    table: str
    called: str
    text: str
    proposal: str
    sure: bool
    """False where the text may mean an ordinary word or someone else, and so stays unless the facilitator says so."""


@dataclass
class Holdings:
    """The names and texts that some copies of a database hold between them."""

    secret: str
    names: set[tuple[str, str]] = field(default_factory=set)
    links: set[frozenset[str]] = field(default_factory=set)
    texts: dict[str, StoredColumn] = field(default_factory=dict)
    """Each free text, with a column that holds it."""
    themes: dict[str, set[str]] = field(default_factory=dict)
    """The ways in which each Theme or list's name is written. They change together, or a Theme would lose its list."""

    def read(self, cursor: Connection) -> None:
        self.names.update((name, renewed(key, self.secret)) for name, key in free_text.names_in(cursor))
        linked = cursor.execute(with_views("SELECT player_id, person_id FROM people")).fetchall()
        self.links.update(frozenset(renewed(key, self.secret) for key in pair) for pair in linked)
        for column in _present(cursor, FREE_TEXT):
            for text in free_text.texts_in(cursor, column):
                self._add(text, column)
        for (value,) in cursor.execute("SELECT value FROM preferences").fetchall():
            rethemed(value, lambda theme: self._add(theme, STORED["presets"].columns["settings"]))

    def _add(self, text: str, column: StoredColumn) -> str:
        self.texts.setdefault(text, column)
        if column.names_a_theme:
            self.themes.setdefault(theme_key(text), set()).add(text)
        return text

    def with_other_ids(self, ids: Collection[str], others: Collection[str]) -> set[str]:
        """These players, and whoever has their name or is linked to them in some copy, unless among the `others`."""
        found, before = set(ids), 0
        while len(found) > before:
            before = len(found)
            keys = {key for name, player in self.names if player in found for key in spellings(name)}
            same = {player for name, player in self.names if keys & spellings(name)}
            found |= same.union(*(pair for pair in self.links if pair & found)).difference(others)
        return found

    def changes(self, ids: Collection[str]) -> list[TextChange]:
        """For each text that may name these players. Of a Theme's spellings, only the first is listed."""
        surely, possibly = (free_text.with_erased(self.names, ids, doubtful) for doubtful in (False, True))
        variants = {text for written in self.themes.values() for text in sorted(written)[1:]}
        found = []
        for text, column in self.texts.items():
            assert column.free_text
            label, called = column.free_text.label, column.free_text.called
            if text not in variants and (possible := possibly(text, label)) != text:
                sure = surely(text, label)
                found.append(TextChange(column.table, called, text, sure if sure != text else possible, sure != text))
        return sorted(found, key=lambda change: (not change.sure, change.table, change.text))

    def unreviewed(self, ids: Collection[str]) -> dict[str, str]:
        """Where nobody can be asked, every text that may name these players is changed."""
        hide = free_text.with_erased(self.names, ids, doubtful=True)
        return {each.text: hide(each.proposal, False) for each in self.changes(ids)}

    def new_themes(self, changes: Mapping[str, str]) -> dict[str, str]:
        return {
            text: changes[first][:MAX_TEXT]
            for written in self.themes.values()
            if changes.get(first := min(written), first) != first
            for text in written
        }

    def scrub(self, cursor: Connection, ids: Collection[str], changes: Mapping[str, str]) -> None:
        """Erase these players in one of the copies. `changes` says what becomes of its texts."""
        themes = self.new_themes(changes)
        there = [
            key for (key,) in cursor.execute("SELECT id FROM players").fetchall() if renewed(key, self.secret) in ids
        ]
        for player_id in there:
            cursor.execute("UPDATE players SET name = ? WHERE id = ?", [erased_name(player_id), player_id])
        for column in _present(cursor, AUTHORS):
            cursor.execute(f"DELETE FROM {column.table} WHERE {column.name} IN ?::VARCHAR[]", [there])
        former = free_text.former_names(cursor)
        free_text.keep_former_names(cursor, (each for each in former if renewed(each[1], self.secret) not in ids))
        hide, title = free_text.with_erased(self.names, ids, doubtful=True), STORED["presets"].columns["name"]
        for column in _present(cursor, FREE_TEXT):
            texts = free_text.texts_in(cursor, column)
            changed = free_text.kept_distinct(column, texts, themes if column.names_a_theme else {**themes, **changes})
            _update(cursor, column, changed)
            if column is title:
                titles = {text: changed.get(text, text) for text in texts}
        # A preset that has been deleted since its import has no title here.
        retitle_presets(cursor, lambda old: titles.get(old, old if hide(old, False) == old else None))
        for name, value in cursor.execute("SELECT name, value FROM preferences").fetchall():
            if (new := rethemed(value, lambda theme: themes.get(theme, theme))) != value:
                cursor.execute("UPDATE preferences SET value = ? WHERE name = ?", [new, name])


def _update(cursor: Connection, column: StoredColumn, changed: Mapping[str, str]) -> None:
    assert column.free_text
    table, name, path, only_where = column.table, column.name, column.free_text.theme_at, column.free_text.only_where
    if path and changed:
        where = f"CASE WHEN {only_where} THEN {theme_sql(name, path)} IN ?::VARCHAR[] END"
        cursor.execute(f"UPDATE {table} SET {name} = {rethemed_sql(name, path, changed)} WHERE {where}", [[*changed]])
    for text, new in () if path else changed.items():
        cursor.execute(f"UPDATE {table} SET {name} = ? WHERE {name} = ?", [new, text])


def _present(cursor: Connection, columns: list[StoredColumn]) -> list[StoredColumn]:
    """Those that this copy has: a backup may be of an older format."""
    query = "SELECT table_name, column_name FROM duckdb_columns() WHERE database_name = current_database()"
    present = set(cursor.execute(query).fetchall())
    return [column for column in columns if (column.table, column.name) in present]

"""Removes a person's names and comments from the database and from every copy of it that is within reach.

`review` lists each text that may name them. `erase` changes those texts only as the facilitator has confirmed.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from meld_engine.errors import MeldError
from meld_lab.store import free_text, migrations, snapshot
from meld_lab.store.backup_folder import backup_folder
from meld_lab.store.backups import delete_leftovers, remember_elsewhere, written_elsewhere
from meld_lab.store.connection import Connection, connect, copy_database, storage_errors, wal_path
from meld_lab.store.database import Store
from meld_lab.store.files import atomic_write
from meld_lab.store.free_text import Hide
from meld_lab.store.ids import renewed
from meld_lab.store.names import erased_name
from meld_lab.store.renewal import renew
from meld_lab.store.schema import AUTHORS, FREE_TEXT, StoredColumn
from meld_lab.store.undo_records import retitle_presets


@dataclass(frozen=True)
class TextChange:
    table: str
    called: str
    text: str
    proposal: str
    sure: bool
    """False where the text may mean an ordinary word or someone else, and so stays unless the facilitator says so."""


@dataclass
class _Copies:
    """What the live database and its backups hold between them."""

    secret: str
    names: set[tuple[str, str]] = field(default_factory=set)
    texts: dict[str, StoredColumn] = field(default_factory=dict)
    """Each free text, with a column that holds it."""
    elsewhere: set[Path] = field(default_factory=set)
    readable: list[Path] = field(default_factory=list)
    unreadable: set[Path] = field(default_factory=set)

    def read(self, cursor: Connection) -> None:
        self.names.update((name, renewed(key, self.secret)) for name, key in free_text.names_in(cursor))
        for column in _present(cursor, FREE_TEXT):
            self.texts |= dict.fromkeys(free_text.texts_in(cursor, column) - self.texts.keys(), column)
        paths = written_elsewhere(cursor)
        # A restore forgets the later backups, so those that older copies list count too, if they are still there.
        self.elsewhere |= set(filter(Path.exists, paths)) if self.readable else paths

    def changes(self, ids: Collection[str]) -> list[TextChange]:
        surely, possibly = (free_text.with_erased(self.names, ids, doubtful) for doubtful in (False, True))
        found = []
        for text, column in self.texts.items():
            assert column.free_text
            label, called = column.free_text.label, column.free_text.called
            if (possible := possibly(text, label)) != text:
                sure = surely(text, label)
                found.append(TextChange(column.table, called, text, sure if sure != text else possible, sure != text))
        return sorted(found, key=lambda change: (not change.sure, change.table, change.text))


def review(store: Store, ids: list[str]) -> list[TextChange]:
    """Every text, here or in a backup, that may name these players."""
    with store.bulk_work():
        return _read_copies(store).changes(ids)


def erase(store: Store, ids: list[str], confirmed: Mapping[str, str] | None = None) -> list[Path]:
    """Returns the files that may still hold a name of these players.

    `confirmed` says what each reviewed text becomes; without it, the sure changes are made. The live database comes
    last, so an erasure that is cut short can be asked for again.
    """
    with store.bulk_work():
        delete_leftovers(store)
        copies = _read_copies(store)
        proposed = {change.text: change.proposal for change in copies.changes(ids) if change.sure}
        if confirmed is not None and not proposed.keys() <= {*confirmed, *confirmed.values()}:
            raise MeldError("A text with this name has been added since your review. Nothing is erased: review again.")
        changes = proposed if confirmed is None else confirmed
        hide, stuck = free_text.with_erased(copies.names, ids, doubtful=True), copies.unreadable
        for file in copies.readable:
            try:
                with storage_errors(file), atomic_write(file, ".fresh") as fresh:
                    with connect(file) as backup:
                        there = [key for _, key in free_text.names_in(backup) if renewed(key, store.secret) in ids]
                        _erase(backup, [*ids, *there], changes, hide)
                        renew(backup, store.secret)  # In an older format the id itself gives the name away.
                        if migrations.is_behind(backup, file):  # Its open rooms hold the titles of presets.
                            backup.execute("DELETE FROM preferences WHERE name = 'rooms'")
                        copy_database(backup, file, fresh)
                    wal_path(file).unlink(missing_ok=True)
            except (MeldError, duckdb.Error):
                stuck.add(file)
        with store.transaction() as tx:
            _erase(tx.duck, ids, changes, hide)
        remember_elsewhere(store, filter(Path.exists, copies.elsewhere))
        for database in (store.path, *copies.readable):  # A backup that was read with --db has a snapshot too.
            stuck.update(snapshot.discard(database))
        folder = backup_folder(store.path)
        stuck.update(folder.glob("*.wal"), folder.glob("*.snapshot"))
        store.rewrite()
        stuck.update(delete_leftovers(store))
    return sorted(stuck)


def _read_copies(store: Store) -> _Copies:
    copies, seen = _Copies(store.secret), set[Path]()
    with store.cursor() as cursor:
        copies.read(cursor)
    kept = {file for file in backup_folder(store.path).glob("[!.]*") if file.suffix not in (".wal", ".snapshot")}
    while unseen := (kept | copies.elsewhere) - seen:
        seen.add(file := unseen.pop())
        if file.exists() and file.samefile(store.path):
            continue
        try:
            with connect(file, read_only=True) as backup:
                copies.readable.append(file)
                copies.read(backup)
        except (MeldError, duckdb.Error):
            copies.unreadable.add(file)
    copies.readable = [file for file in copies.readable if file not in copies.unreadable]
    return copies


def _present(cursor: Connection, columns: list[StoredColumn]) -> list[StoredColumn]:
    """Those that this copy has: a backup may be of an older format."""
    query = "SELECT table_name, column_name FROM duckdb_columns() WHERE database_name = current_database()"
    present = set(cursor.execute(query).fetchall())
    return [column for column in columns if (column.table, column.name) in present]


def _erase(cursor: Connection, ids: list[str], changes: Mapping[str, str], hide: Hide) -> None:
    for column in _present(cursor, AUTHORS):
        cursor.execute(f"DELETE FROM {column.table} WHERE {column.name} IN ?", [ids])
    for player_id in ids:
        cursor.execute("UPDATE players SET name = ? WHERE id = ?", [erased_name(player_id), player_id])
    free_text.keep_former_names(cursor, (each for each in free_text.former_names(cursor) if each[1] not in ids))
    for column in _present(cursor, FREE_TEXT):
        texts = free_text.texts_in(cursor, column)
        changed = free_text.kept_distinct(column, texts, changes)
        for text, new in changed.items():
            cursor.execute(f"UPDATE {column.table} SET {column.name} = ? WHERE {column.name} = ?", [new, text])
        if column.in_key and column.table == "presets":
            titles = {text: changed.get(text, text) for text in texts}
    # A preset that has been deleted since its import has no title here.
    retitle_presets(cursor, lambda old: titles.get(old, old if hide(old, False) == old else None))

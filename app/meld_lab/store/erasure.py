"""Removes a person's names from the database and from every copy of it that is within reach."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

import duckdb

from meld_engine.errors import MeldError
from meld_lab.store import snapshot
from meld_lab.store.backups import ELSEWHERE, backup_folder
from meld_lab.store.connection import Connection, connect, copy_database, storage_errors, wal_path
from meld_lab.store.database import Store
from meld_lab.store.files import atomic_write
from meld_lab.store.names import FREE_TEXT, erased_name, name_replacer, replacements


def erase(store: Store, ids: list[str]) -> list[Path]:
    """Returns the files that may still hold a name of these players.

    The live database comes last, so an erasure that is cut short can be asked for again.
    """
    folder = backup_folder(store.path)
    with store.bulk_lock:
        with store.cursor() as cursor:
            names, elsewhere = _names(cursor, ids), _elsewhere(cursor)
        kept = {file for file in folder.glob("[!.]*") if file.suffix not in (".wal", ".snapshot")}
        seen: set[Path] = set()
        readable, stuck = [], set()
        while unseen := (kept | elsewhere) - seen:
            seen.add(file := unseen.pop())
            if file.exists() and file.samefile(store.path):
                continue
            try:
                with connect(file, read_only=True) as backup:
                    names |= _names(backup, ids)
                    elsewhere |= set(filter(Path.exists, _elsewhere(backup)))  # A restore forgets the later ones.
                readable.append(file)
            except (MeldError, duckdb.Error):
                stuck.add(file)
        for file in readable:
            try:
                _erase_in_file(file, ids, names)
            except (MeldError, duckdb.Error):
                stuck.add(file)
        with store.transaction() as tx:
            _erase(tx.duck, ids, names)
        store.set_preference(ELSEWHERE, sorted(str(file) for file in elsewhere if file.exists()))
        for database in (store.path, *readable):  # A backup that was read with --db has a snapshot too.
            stuck.update(snapshot.discard(database))
        stuck.update(folder.glob("*.wal"), folder.glob("*.snapshot"))
        store.rewrite()
    return sorted(stuck)


def _names(cursor: Connection, ids: list[str]) -> dict[str, str]:
    """Each name of these players, and what replaces it."""
    rows = cursor.execute("SELECT id, name FROM players WHERE id IN ?", [ids]).fetchall()
    return {name: erased_name(key) for key, name in rows if name != erased_name(key)}


def _elsewhere(cursor: Connection) -> set[Path]:
    rows = cursor.execute("SELECT value FROM preferences WHERE name = ?", [ELSEWHERE]).fetchall()
    return {Path(path) for (paths,) in rows for path in json.loads(paths)}


def _erase_in_file(file: Path, ids: list[str], names: Mapping[str, str]) -> None:
    with storage_errors(file), atomic_write(file, ".fresh") as fresh:
        with connect(file) as backup:
            _erase(backup, ids, names)
            copy_database(backup, file, fresh)
        wal_path(file).unlink(missing_ok=True)


def _erase(cursor: Connection, ids: list[str], names: Mapping[str, str]) -> None:
    for player_id in ids:
        cursor.execute("UPDATE players SET name = ? WHERE id = ?", [erased_name(player_id), player_id])
        cursor.execute("DELETE FROM roster WHERE player_id = ?", [player_id])
    hide = name_replacer(names)
    for table, columns in FREE_TEXT.items():
        for column in columns:
            texts = cursor.execute(f"SELECT DISTINCT {column} FROM {table} WHERE {column} NOTNULL").fetchall()
            changed = replacements(table, (text for (text,) in texts), hide)
            for text, hidden in changed.items():
                cursor.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", [hidden, text])
            if table == "presets":
                _rename_imported_presets(cursor, changed, hide)


def _rename_imported_presets(cursor: Connection, renamed: Mapping[str, str], hide: Callable[[str], str]) -> None:
    """What it takes to undo an import includes the names of the presets that it added, deleted ones too."""
    for key, value in cursor.execute("SELECT name, value FROM preferences WHERE name ^@ 'import '").fetchall():
        record = json.loads(value)
        record["added"]["presets"] = [
            (mode, renamed.get(name, name))
            for mode, name in record["added"]["presets"]
            if name in renamed or hide(name) == name
        ]
        cursor.execute("UPDATE preferences SET value = ? WHERE name = ?", [json.dumps(record), key])

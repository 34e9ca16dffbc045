"""Backs up an open database, when asked and at intervals."""

import glob
import logging
import re
import shutil
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import duckdb
from sqlmodel import SQLModel

from meld_engine.errors import MeldError
from meld_lab.store import jobs
from meld_lab.store.backup_folder import backup_folder, backups, write_backup
from meld_lab.store.connection import Connection, connect, copy_database, inbox_folder
from meld_lab.store.database import Store
from meld_lab.store.files import delete_quietly, scratch_folders
from meld_lab.store.snapshot import digest
from meld_lab.store.state import StateKey

FIRST_SECONDS = 30
EVERY_SECONDS = 600
KEPT_NEWEST = 6
KEPT_DAYS = 14
_ELSEWHERE = StateKey("backups_elsewhere", list[str], [])
"""The backups written outside the folder, so that erasing a name can find them."""
failures: dict[Path, str] = {}
"""For each database whose latest automatic backup failed, why."""
_UNFINISHED = re.compile(r"(\.(partial|fresh|restored))+(\.wal)?$")
"""The endings of a copy that is still being written."""


def back_up(store: Store, out: str | None = None, kind: str = "manual") -> str:
    """Write a backup, to the new file `out` or else into the backup folder, and return its path. Play goes on."""
    with store.bulk_cursor() as cursor:
        if out is None:
            return str(write_backup(cursor, store.path, kind))
        if Path(out).exists():
            raise MeldError(f"{out} already exists, and a backup never replaces a file. Choose another name.")
        listed = store.get(_ELSEWHERE)
        store.put(_ELSEWHERE, sorted({*listed, out}))  # First, so that what a kill leaves can be found.
        try:
            copy_database(cursor, store.path, Path(out))
        except MeldError:
            store.put(_ELSEWHERE, listed)
            raise
    with store.bulk_transaction() as tx:
        jobs.record_result(tx, out)
    return out


def written_elsewhere(cursor: Connection) -> set[Path]:
    return set(map(Path, _ELSEWHERE.read(cursor)))


def remember_elsewhere(store: Store, files: Iterable[Path]) -> None:
    store.put(_ELSEWHERE, sorted(map(str, files)))


def delete_leftovers(store: Store) -> list[Path]:
    """Delete what killed restores, backups, erasures, uploads and exports have left, and return what could not be.

    Any of them may hold a name. It is for erasure, during which no backup is under way.
    """
    elsewhere = [Path(path) for path in store.get(_ELSEWHERE)]
    never_finished = {file for file in elsewhere if not file.exists() and _leftovers(file)}
    found = [file for database in (store.path, *elsewhere) for file in _leftovers(database)]
    found += [file for file in backup_folder(store.path).glob("*") if _UNFINISHED.search(file.name)]
    # A waiting command reads its answer at once, so these belong to commands that were killed.
    found += inbox_folder(store.path).glob("*.answer*")
    delete_quietly(*found)
    for folder in scratch_folders(store.path):
        shutil.rmtree(folder, ignore_errors=True)
        found.append(folder)
    if never_finished:
        remember_elsewhere(store, set(elsewhere) - never_finished)
    return [file for file in found if file.exists()]


def _leftovers(database: Path) -> list[Path]:
    beside = database.parent.glob(glob.escape(database.name) + ".*")
    return [file for file in beside if _UNFINISHED.fullmatch(file.name.removeprefix(database.name))]


def keep_backups(store: Store, stop: threading.Event) -> None:
    """Back up soon after the start and then at intervals, until `stop` is set."""
    pause = FIRST_SECONDS
    while not stop.wait(pause):
        pause = EVERY_SECONDS
        back_up_changes(store)


def back_up_changes(store: Store) -> None:
    """Make an automatic backup, if anything has changed since the last. A failure is logged, and kept in `failures`."""
    try:
        with store.bulk_work():
            if _needs_backup(store):
                back_up(store, kind="automatic")
                rotate(store.path)
        failures.pop(store.path, None)
    except Exception as error:  # Nobody would notice that the thread had ended.
        failures[store.path] = f"The last automatic backup failed. {error}"
        logging.getLogger(__name__).warning(failures[store.path])


def rotate(database: Path) -> None:
    """Keep the newest automatic backups, and the last of each of the latest days that have one."""
    automatic = [backup for backup in backups(database) if backup.kind == "automatic"]
    last_of_day = {backup.made_at.date(): backup for backup in reversed(automatic)}
    kept = {*automatic[:KEPT_NEWEST], *list(last_of_day.values())[-KEPT_DAYS:]}
    delete_quietly(*(backup.path for backup in automatic if backup not in kept))


def _needs_backup(store: Store) -> bool:
    """Whether it differs from its newest backup. Backups of an empty database must never push good ones out."""
    with store.bulk_cursor() as cursor:
        if not cursor.execute("SELECT 1 FROM games LIMIT 1").fetchall():
            return False
        for newest in backups(store.path)[:1]:
            with suppress(MeldError, duckdb.Error), connect(newest.path, read_only=True) as saved:
                return _digests(saved) != _digests(cursor)
    return True


def _digests(cursor: Connection) -> list[object]:
    """Events are only ever added, or removed with a change to another table, so it is enough to count them."""
    others = [digest(cursor, table) for table in SQLModel.metadata.tables if table != "events"]
    return [cursor.execute("SELECT count(*) FROM events").fetchall(), *others]

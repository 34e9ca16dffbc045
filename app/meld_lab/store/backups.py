"""Backs up an open database, when asked and at intervals."""

import logging
import threading
from pathlib import Path

from meld_engine.errors import MeldError
from meld_lab.store.backup_folder import backup_folder, backups, write_backup  # noqa: F401
from meld_lab.store.connection import copy_database, storage_errors, wal_path
from meld_lab.store.database import Store
from meld_lab.store.files import delete_quietly

FIRST_SECONDS = 30
EVERY_SECONDS = 600
KEPT_NEWEST = 6
KEPT_DAYS = 14
ELSEWHERE = "backups_elsewhere"
"""The preference that lists backups written outside the folder, so that erasing a name can find them."""
failures: dict[Path, str] = {}
"""For each database whose latest automatic backup failed, why."""


def back_up(store: Store, out: str | None = None, kind: str = "manual") -> str:
    """Write a backup, to the new file `out` or else into the backup folder, and return its path. Play goes on."""
    with store.bulk_lock, store.cursor() as cursor:
        if out is None:
            return str(write_backup(cursor, store.path, kind))
        if Path(out).exists():
            raise MeldError(f"{out} already exists, and a backup never replaces a file. Choose another name.")
        copy_database(cursor, store.path, Path(out))
        store.set_preference(ELSEWHERE, sorted({*store.preference(ELSEWHERE, []), out}))
        return out


def keep_backups(store: Store, stop: threading.Event) -> None:
    """Back up soon after the start and then at intervals, whenever something has changed, until `stop` is set."""
    pause, saved = FIRST_SECONDS, None
    while not stop.wait(pause):
        pause, revision = EVERY_SECONDS, store.revision
        try:
            if revision != saved and _has_games(store) and (saved is not None or _written_since_backup(store.path)):
                back_up(store, kind="automatic")
                rotate(store.path)
            saved = revision
            failures.pop(store.path, None)
        except Exception as error:  # Nobody would notice that this thread had ended.
            failures[store.path] = f"The last automatic backup failed. {error}"
            logging.getLogger(__name__).warning(failures[store.path])


def rotate(database: Path) -> None:
    """Keep the newest automatic backups, and the last of each of the latest days that have one."""
    automatic = [backup for backup in backups(database) if backup.kind == "automatic"]
    last_of_day = {backup.made_at.date(): backup for backup in reversed(automatic)}
    kept = {*automatic[:KEPT_NEWEST], *list(last_of_day.values())[-KEPT_DAYS:]}
    delete_quietly(*(backup.path for backup in automatic if backup not in kept))


def _has_games(store: Store) -> bool:
    """Backups of an empty database must never push good ones out."""
    with storage_errors(store.path), store.cursor() as cursor:
        return cursor.execute("SELECT 1 FROM games LIMIT 1").fetchone() is not None


def _written_since_backup(database: Path) -> bool:
    written = max(file.stat().st_mtime for file in (database, wal_path(database)) if file.exists())
    return all(backup.made_at.timestamp() < written for backup in backups(database))

"""Puts a backup in the database's place. What was there is kept, however damaged."""

from pathlib import Path

import duckdb

from meld_engine.errors import MeldError
from meld_lab.store import migrations, snapshot
from meld_lab.store.backup_folder import new_backup_path, write_backup
from meld_lab.store.connection import (
    DatabaseBusy,
    DatabaseDamaged,
    DatabaseNewer,
    connect,
    copy_database,
    storage_errors,
    wal_path,
)
from meld_lab.store.files import atomic_write, retry_if_locked


def restore(database: Path, backup: Path) -> Path | None:
    """Returns where the database that was replaced now is, if there was one."""
    if not backup.is_file():
        raise MeldError(f"There is no file {backup}. `meld restore` alone lists the backups.")
    if database.exists() and backup.samefile(database):
        raise MeldError(f"{backup} is the database itself. `meld restore` alone lists the backups.")
    with storage_errors(database), atomic_write(database, ".restored") as fresh:
        database.parent.mkdir(parents=True, exist_ok=True)
        with connect(backup, read_only=True) as source, storage_errors(backup):
            migrations.versions(source, backup)
            copy_database(source, backup, fresh)  # This reads every stored block, and so finds any damage.
        kept = _set_aside(database) if database.exists() else None
        if wal_path(database).exists():  # Left beside the restored file, it would be replayed into it.
            retry_if_locked(wal_path(database).replace, wal_path(_unreadable(database)))
        snapshot.discard(database)
    return kept


def _set_aside(database: Path) -> Path:
    try:
        with connect(database) as current, storage_errors(database):
            current.execute("PRAGMA disable_checkpoint_on_shutdown")
            migrations.versions(current, database)
            kept = write_backup(current, database, "before-restore")
            current.execute("CHECKPOINT")
            return kept
    except DatabaseBusy as error:
        raise MeldError(f"{database} is in use, so nothing was restored. Close the app, then restore.") from error
    except (DatabaseDamaged, DatabaseNewer, duckdb.Error):
        kept = _unreadable(database)
        retry_if_locked(database.replace, kept)
        if wal_path(database).exists():
            retry_if_locked(wal_path(database).replace, wal_path(kept))
        return kept


def _unreadable(database: Path) -> Path:
    """A place among the backups, under a name that is never listed as one."""
    path = new_backup_path(database, "before-restore").with_suffix(".unreadable")
    path.parent.mkdir(exist_ok=True)
    return path

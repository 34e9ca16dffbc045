"""Puts another file in the database's place, for a restore or a rescue. What was there is kept, however damaged."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

import duckdb

from meld_engine.errors import MeldError
from meld_lab.store import migrations
from meld_lab.store.backup_folder import new_backup_path, write_backup
from meld_lab.store.connection import (
    Connection,
    DatabaseBusy,
    DatabaseDamaged,
    DatabaseNewer,
    connect,
    copy_database,
    snapshot_folder,
    storage_errors,
    wal_path,
)
from meld_lab.store.files import atomic_write, retry_if_locked


def put_in_place(source: Connection, backup: Path, database: Path) -> Path | None:
    """Returns where the database that was replaced now is, if there was one."""
    with storage_errors(database), atomic_write(database, ".restored") as fresh:
        database.parent.mkdir(parents=True, exist_ok=True)
        with storage_errors(backup):
            migrations.versions(source, backup)
            copy_database(source, backup, fresh)  # This reads every stored block, and so finds any damage.
        kept = _set_aside(database) if database.exists() else None
        if wal_path(database).exists():  # Left beside the restored file, it would be replayed into it.
            retry_if_locked(wal_path(database).replace, wal_path(_unreadable(database)))
        shutil.rmtree(snapshot_folder(database), ignore_errors=True)
    return kept


def restore_command(database: Path, backup: Path) -> str:
    """What to type, in any folder. `meld` alone may be another program, or none, if no environment is active."""
    found = shutil.which("meld")
    ours = found and Path(found).parent == Path(sysconfig.get_path("scripts"))
    program = ["meld"] if ours else [sys.executable, "-m", "meld_lab"]
    words = [*program, "restore", str(backup), "--db", str(database)]
    return windows_command(words) if os.name == "nt" else shlex.join(words)


def windows_command(words: list[str]) -> str:
    """For both PowerShell and the Command Prompt where one form suits both, and otherwise for PowerShell."""
    bare = re.compile(r"[\w.:\\-]+")
    if bare.fullmatch(words[0]) and not re.search(r"[$`]|%.*%", "".join(words)):
        return " ".join(word if bare.fullmatch(word) else f'"{word}"' for word in words)
    return "& " + " ".join(word if bare.fullmatch(word) else "'" + word.replace("'", "''") + "'" for word in words)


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

"""Notices that an open database's files were replaced, overwritten or deleted, and saves what DuckDB still holds.

On Linux and macOS DuckDB goes on writing to a file that has lost its name, and all of it vanishes when it is closed.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import duckdb

from meld_engine.errors import MeldError
from meld_lab.store.backup_folder import new_backup_path, write_backup
from meld_lab.store.connection import Connection, DatabaseBusy, DatabaseDamaged, StorageError, connect, wal_path
from meld_lab.store.files import delete_quietly
from meld_lab.store.replacing import put_in_place, restore_command


class FileState(NamedTuple):
    inode: int
    size: int
    modified: int


def file_state(file: Path) -> FileState | None:
    try:
        found = file.stat()
    except OSError:
        return None
    return FileState(found.st_ino, found.st_size, found.st_mtime_ns)


def _inode(file: Path) -> int | None:
    state = file_state(file)
    return state.inode if state else None


class FileWatch:
    """Make one as soon as the database is open. It is for one thread at a time."""

    def __init__(self, database: Path) -> None:
        self._own_work = 0
        self.start_afresh(database)

    def start_afresh(self, database: Path) -> None:
        """The file that is there now has just been opened."""
        self._database, self._wal = database, wal_path(database)
        self._as_left = file_state(database)
        self._wal_inode: int | None = None

    def begin_own_work(self) -> None:
        """Until `end_own_work`, DuckDB may write to the file. At any other time, a change is another program's."""
        if self.database_lost():
            self._as_left = None
        self._own_work += 1

    def end_own_work(self) -> None:
        if not self.database_lost():
            self._as_left = file_state(self._database)
        self._own_work -= 1

    def database_lost(self) -> bool:
        now = file_state(self._database)
        if now is None or self._as_left is None or now.inode != self._as_left.inode:
            return True
        # Windows lets nobody else write to it, and is late to note our own writes.
        return now != self._as_left and not self._own_work and os.name != "nt"

    def wal_is_own(self) -> bool:
        return self._wal_inode is not None and _inode(self._wal) == self._wal_inode

    def wal_lost(self, root: Connection) -> bool:
        """DuckDB itself starts a new .wal at each checkpoint, so an unknown one is tested: a commit must reach it."""
        if self.wal_is_own():
            return False
        files = (self._wal, self._wal.with_suffix(".wal.checkpoint"), self._database)
        before = [file_state(file) for file in files]
        self.begin_own_work()
        try:
            root.execute("CREATE OR REPLACE SEQUENCE wal_probe")
        finally:
            self.end_own_work()
        after = [file_state(file) for file in files]
        if before[0] and after[0] and before[0].inode == after[0].inode and before[0].size < after[0].size:
            self._wal_inode = after[0].inode
        return before == after


class Rescued(NamedTuple):
    root: Connection
    path: Path
    warning: str


def rescue(root: Connection, database: Path, own_wal: bool) -> Rescued:
    """Back up what `root` holds, close it, and put that in the database's place; failing that, go on in the backup.

    Some connection holds the data throughout, since whatever deleted the files may still be at work.
    """
    cause = "The database was replaced or deleted while in use, perhaps by a sync tool."
    try:
        try:
            backup = write_backup(root, database, "rescued")
        except DatabaseDamaged:
            raise
        except MeldError:
            backup = write_backup(root, Path.home() / database.name, "rescued")
        spare = connect(backup)
    except DatabaseDamaged as error:
        advice = "Close the app. `meld restore` lists the backups that can take its place."
        raise StorageError(f"{database} was overwritten while in use, and could not be saved. {advice}") from error
    except (MeldError, duckdb.Error) as error:
        raise StorageError(
            f"{cause} Its games could not be saved anywhere else, and will be lost if the app is closed. "
            f"The app keeps trying. {error}"
        ) from error
    with suppress(duckdb.Error):
        root.execute("PRAGMA disable_checkpoint_on_shutdown")  # It would delete whichever .wal is there now.
    root.close()
    try:
        _refuse_if_open(database)
        if own_wal:  # The backup holds it, and it would make the file that was found there unreadable.
            delete_quietly(wal_path(database))
        found = put_in_place(spare, backup, database)
        root = connect(database)
    except (MeldError, duckdb.Error):
        command = restore_command(database, backup)
        advice = f"Everything is now saved in {backup} instead. To put it back, close the app and run: {command}"
        return Rescued(spare, backup, f"{cause} Nothing is lost. {advice}")
    spare.close()
    with suppress(OSError):  # It is newer than the file that was just set aside, and is to be listed so.
        backup.rename(new_backup_path(database, "rescued"))
    kept = " The file that it found there is among the backups." if found else ""
    advice = f"Keep {database.parent} out of syncing, and close the app before you move it."
    return Rescued(root, database, f"{cause} Nothing is lost: the app has saved it again.{kept} {advice}")


def _refuse_if_open(database: Path) -> None:
    """While anything in this process holds the lost file, DuckDB would hand that out again under its old name."""
    try:
        connect(database, read_only=True).close()
    except DatabaseBusy:
        raise
    except MeldError:
        pass

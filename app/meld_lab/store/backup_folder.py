"""The folder of backups beside a database: whole databases, without the derived rows.

They are always made through DuckDB. Opening the live file with Python's own I/O would drop DuckDB's lock on it.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from meld_lab.store.connection import Connection, copy_database, storage_errors
from meld_lab.store.files import delete_quietly

_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})-([a-z-]+)\.duckdb")


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime
    kind: str
    """automatic, manual, before-migration, before-restore or rescued. Only automatic ones are ever deleted."""


def backup_folder(database: Path) -> Path:
    return database.with_name(database.name + ".backups")


def backups(database: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in backup_folder(database).glob("*.duckdb"):
        if named := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                found.append(Backup(path, datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC), named[2]))
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def new_backup_path(database: Path, kind: str) -> Path:
    """Backups are ordered by their names, so it is stamped after the others even if the clock was set back."""
    stamp = max([datetime.now(UTC), *(backup.made_at + timedelta(microseconds=1) for backup in backups(database))])
    return backup_folder(database) / f"{stamp:{_STAMP}}-{kind}.duckdb"


def write_backup(cursor: Connection, database: Path, kind: str) -> Path:
    target = new_backup_path(database, kind)
    with storage_errors(target):
        target.parent.mkdir(parents=True, exist_ok=True)
    delete_quietly(*target.parent.glob("*.partial*"))
    copy_database(cursor, database, target)
    return target

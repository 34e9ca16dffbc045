"""Opens and locks a database file."""

import time
from pathlib import Path

from meld_lab.store.backup_folder import backups
from meld_lab.store.connection import Connection, DatabaseBusy, connect, storage_errors, wal_path


def claim(path: Path, wait_seconds: float = 0) -> Connection:
    """The file's first connection. Another process that holds it is given `wait_seconds` seconds to finish."""
    with storage_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() and not (path.stat().st_size or wal_path(path).exists() or backups(path)):
            path.unlink()  # An empty file holds nothing, but DuckDB refuses it.
    deadline = time.monotonic() + wait_seconds
    while True:
        try:
            return connect(path)
        except DatabaseBusy:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.1)

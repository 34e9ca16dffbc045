"""Where a command's table goes: standard output, or the file named by --out."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from meld_engine.errors import MeldError
from meld_lab.store.connection import storage_errors, wal_path
from meld_lab.store.files import atomic_write


def check_not_database(out: Path | None, database: Path) -> None:
    if out and any(_same_file(out, file) for file in (database, wal_path(database))):
        raise MeldError(f"{out} is the database itself. Choose another name.")


def _same_file(one: Path, other: Path) -> bool:
    """On macOS, paths that differ in case or in how an accent is composed name one file, even once resolved."""
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other


@contextmanager
def destination(out: Path | None) -> Iterator[BinaryIO]:
    """A file appears whole or not at all, so a failed export never spoils an earlier one."""
    if out is None:
        with storage_errors(Path("the output")):
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
    elif out.exists() and not out.is_file():  # A pipe or a device is written to, never replaced.
        with storage_errors(out), out.open("wb") as stream:
            yield stream
    else:
        with storage_errors(out), atomic_write(out.resolve()) as partial, partial.open("wb") as stream:
            yield stream

"""How every DuckDB file is opened and copied, what its failures mean, and where the SQL comes from."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import duckdb

from meld_engine.errors import MeldError
from meld_lab.paths import SQL
from meld_lab.store.files import atomic_write, delete_quietly

Connection = duckdb.DuckDBPyConnection
MEMORY_LIMIT = "350MB"
"""DuckDB would otherwise cache up to 80% of the machine's memory. Larger work spills to disk."""
_MOST_THREADS = 4
"""Each needs its own share of that memory."""
STORAGE_VERSION = "v2.0.0"
"""Of DuckDB's files. Left to itself a later DuckDB writes its own, which another laptop's could not open."""
_FULL = ("no space left", "not enough space", "disk is full", "quota exceeded", "file too large")


class StorageError(MeldError):
    """Its message is for the facilitator, and names paths."""


class DatabaseBusy(StorageError):
    """Another process holds the file."""


class DatabaseNewer(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was written by a newer release of this app, and was left as it is. Upgrade the app.")


class DatabaseDamaged(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged, or is not one of this app's databases, and was left as it is. "
            "`meld restore` lists the backups that can take its place; --db chooses another file."
        )


def connect(path: Path | None = None, read_only: bool = False) -> Connection:
    """A connection that never downloads an extension. Without a path, to an empty database in memory."""
    config: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False}
    if path is None:
        return duckdb.connect(":memory:", config=config)
    config |= {"memory_limit": MEMORY_LIMIT, "threads": min(_MOST_THREADS, os.cpu_count() or 1)}
    config["storage_compatibility_version"] = STORAGE_VERSION
    config["fsync_mode"] = "FULL"  # On macOS a plain fsync leaves a commit in the drive's cache.
    config["temp_directory"] = f"{path}.tmp"  # DuckDB's own choice would have the prefix below in its name.
    with storage_errors(path, opening=True):
        # Without the prefix, DuckDB would open a CSV file as a database in memory, and keep nothing.
        return duckdb.connect(f"duckdb:{path}", read_only=read_only, config=config)


@contextmanager
def storage_errors(path: Path, opening: bool = False) -> Iterator[None]:
    """Turn a failure of the disk, or of the file at `path`, into a MeldError that says what to do."""
    try:
        yield
    except BrokenPipeError:
        raise
    except Exception as error:
        # SQLAlchemy wraps the driver's error, and keeps it as `orig`.
        if not isinstance(getattr(error, "orig", error), duckdb.Error | OSError | UnicodeDecodeError):
            raise
        text = str(error).lower()

        def says(*signs: str) -> bool:
            return any(sign in text.replace(str(path).lower(), "") for sign in signs)

        if says("set lock", "another process", "already open", "different configuration"):
            raise DatabaseBusy(
                f"{path} is in use by another program, most likely another copy of this app. "
                "Use that copy or close it, or choose another database with --db."
            ) from error
        if getattr(error, "errno", None) == errno.ENOSPC or says(*_FULL):
            again = "start the app again" if says("invalidated", "fatal") else "try again"
            raise StorageError(
                f"The disk is full, so {path} could not be written. Everything saved before is safe. "
                f"Free some space and {again}."
            ) from error
        if isinstance(error, OSError) or says("cannot open file", "is a directory", "read-only file system"):
            if misread := {"?", "\\"}.difference(os.sep).intersection(str(path)):
                raise StorageError(
                    f"Cannot use {path}: DuckDB misreads the {min(misread)} in it. Rename it."
                ) from error
            cause = getattr(error, "strerror", None) or str(error).splitlines()[0].rpartition(": ")[2]
            raise StorageError(
                f"Cannot use {path}: {cause}. Choose a file in a folder that you can write to."
            ) from error
        if says("connection already closed"):
            raise StorageError("The database was being rewritten or closed at that moment. Try again.") from error
        if says("newer version of duckdb", "version number"):
            raise DatabaseNewer(path) from error
        if opening or says("corrupt", "could not read enough bytes"):
            raise DatabaseDamaged(path) from error
        raise


def wal_path(database: Path) -> Path:
    """The file in which DuckDB keeps a database's latest commits until it folds them in."""
    return database.with_name(database.name + ".wal")


def snapshot_folder(database: Path) -> Path:
    return database.with_name(database.name + ".snapshot")


def inbox_folder(database: Path) -> Path:
    return database.with_name(database.name + ".inbox")


def stored_tables(cursor: Connection) -> list[str]:
    """All but the derived ones."""
    query = "SELECT table_name FROM duckdb_tables() WHERE database_name = current_database()"
    return [name for (name,) in cursor.execute(query).fetchall() if not name.startswith("fact_")]


def copy_database(cursor: Connection, database: Path, target: Path) -> None:
    """Write one moment of `database` to a fresh file, which appears whole or not at all. Facts are left out."""
    own = cursor.execute("SELECT current_database()").fetchall()[0][0].replace('"', '""')
    copy = f'"{own} copy"'
    try:
        with storage_errors(target), atomic_write(target) as partial:
            for leftover in (partial, wal_path(partial)):
                leftover.unlink(missing_ok=True)
            try:
                options = f"TYPE duckdb, READ_WRITE, STORAGE_VERSION {literal(STORAGE_VERSION)}"
                cursor.execute(f"ATTACH {literal(partial)} AS {copy} ({options})")
                cursor.begin()
                cursor.execute(f'COPY FROM DATABASE "{own}" TO {copy} (SCHEMA)')
                for table in stored_tables(cursor):
                    cursor.execute(f'INSERT INTO {copy}."{table}" FROM "{table}"')
                cursor.commit()
                cursor.execute(f"CHECKPOINT {copy}")
            finally:
                for ending in ("ROLLBACK", f"DETACH {copy}"):
                    with suppress(duckdb.Error):
                        cursor.execute(ending)
                delete_quietly(wal_path(partial))
    except DatabaseDamaged as error:
        raise DatabaseDamaged(database) from error


@cache
def sql(name: str) -> str:
    """The text of sql/NAME.sql: one SELECT, or the statements of a migration."""
    if not (file := SQL / f"{name}.sql").is_file():  # `storage_errors` would blame an OSError on the database.
        raise LookupError(f"There is no file sql/{name}.sql.")
    return file.read_text(encoding="utf-8")


@cache
def sql_files(folder: str) -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in (SQL / folder).glob("*.sql")))


def literal(value: object) -> str:
    """A quoted SQL string, for the few statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"

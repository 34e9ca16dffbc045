"""An open database. While a process holds it no other can, so the app keeps it for life.

All locks on it are here. Ordinary transactions are brief and take turns. Bulk work (whole games coming or going,
derivation, backups, erasure) runs one piece at a time, beside them: play never waits for it.
"""

from __future__ import annotations

import logging
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast
from weakref import WeakSet

import duckdb

from meld_engine.errors import MeldError
from meld_lab.store import ids, migrations
from meld_lab.store.backup_folder import write_backup
from meld_lab.store.checkpoints import Checkpoints
from meld_lab.store.claim import claim
from meld_lab.store.connection import (
    Connection,
    StorageError,
    connect,
    copy_database,
    snapshot_folder,
    storage_errors,
    stored_tables,
    wal_path,
)
from meld_lab.store.files import delete_quietly, retry_if_locked
from meld_lab.store.memo import Memo
from meld_lab.store.rescue import FileState, FileWatch, file_state, rescue
from meld_lab.store.state import StateKey

if TYPE_CHECKING:
    from sqlmodel import Session
    from sqlmodel.sql.expression import SelectOfScalar

    from meld_lab.store.orm import Sessions

T = TypeVar("T")
Tx = TypeVar("Tx", bound="Transaction")
_READER_CHECKS = 40
"""A twentieth of a second apart."""
_REOPENING_SECONDS = 60
"""A command may open the file while a rewrite has it closed."""
_LAPTOP = StateKey("laptop", str, "")
_REWRITE_DUE = StateKey("rewrite_due", bool, False)
_LAST_KEY = StateKey("last_key", int, 0)
"""The highest key given out when games were last removed."""


@dataclass(frozen=True)
class Transaction:
    """One transaction, reached through SQLModel for single rows and through DuckDB, which sees them once flushed."""

    store: Store
    session: Session
    duck: Connection

    def needs_rewrite(self) -> None:
        """What this overwrites must not stay in the file. If `Store.rewrite` does not follow, the next open does it."""
        _REWRITE_DUE.write(self.duck, True)


class BulkTransaction(Transaction):
    """One that no other bulk work runs beside."""

    def retire_keys(self) -> None:
        """Before games are removed, so that their keys are never given out again."""
        _LAST_KEY.write(self.duck, _highest_key(self.duck))


def _highest_key(cursor: Connection) -> int:
    return max(_LAST_KEY.read(cursor), int(cursor.execute("SELECT coalesce(max(key), 0) FROM games").fetchall()[0][0]))


def _replace_unchanged(database: Path, closed: FileState | None, fresh: Path) -> None:
    if file_state(database) != closed or wal_path(database).exists():
        raise StorageError(f"A command wrote to {database} while it was being rewritten. Nothing is lost: try again.")
    fresh.replace(database)


class Store:
    def __init__(self, path: Path, claimed: Connection | None = None) -> None:
        self.path = path
        self._root = claimed or claim(path)
        self._gate = threading.Condition()
        self._writers: list[int] = []
        """The ids of the threads that are writing."""
        self._watch = FileWatch(path)
        self.closed = False
        self.openings = 1
        """A rescue or a rewrite opens the file again."""
        self.laptop = ""
        self.warning = ""
        """For the facilitator, if the database's files were replaced or deleted while it was open."""
        self.erased_themes: dict[str, str] = {}
        """What erasures have made of Themes since it was opened. Rooms, games and set-ups in memory hold the old."""
        self._cursors: WeakSet[Connection] = WeakSet()
        self._revisions = count(1)
        self.revision = 0
        """Changes with every commit, so it can key a cache."""
        self.data_revision = 0
        """The latest revision that an analysis could tell from the one before."""
        self.results = Memo()
        """What readers have worked out since then."""
        self.derived_revision = -1
        self._remembered: dict[object, tuple[int, Any]] = {}
        self._turn, self._bulk = threading.RLock(), threading.RLock()
        self.checkpoints = Checkpoints()
        try:
            with self.bulk_work():
                self._prepare()
        except BaseException:
            with suppress(duckdb.Error):
                self._root.execute("PRAGMA disable_checkpoint_on_shutdown")  # A file that is refused stays as it was.
            self.close()
            raise

    def _prepare(self) -> None:
        if not self._root.execute("SELECT 1 FROM duckdb_tables() WHERE NOT temporary").fetchone():
            self._create_tables()
        if migrations.is_behind(self._root, self.path):
            write_backup(self._root, self.path, "before-migration")
            migrations.migrate(self._root, self.path)
        self.laptop = _LAPTOP.read(self._root)
        self.secret = ids.secret_of(self._root)
        self._last_key = _highest_key(self._root)
        if _REWRITE_DUE.read(self._root):
            shutil.rmtree(snapshot_folder(self.path), ignore_errors=True)
            try:
                self.rewrite()
            except MeldError as error:
                self._warn(f"An erasure is unfinished, and will be tried again at the next start. {error}")

    def _create_tables(self) -> None:
        with self.transaction() as tx:
            _LAPTOP.write(tx.duck, self._sessions.create_tables(tx.session))
            migrations.mark_current(tx.duck)

    @cached_property
    def _sessions(self) -> Sessions:
        from meld_lab.store.orm import Sessions  # Not at the top, so that `meld report` starts without SQLModel.

        return Sessions(self.cursor)

    def close(self) -> None:
        with self._bulk:
            try:
                if self._watch.database_lost():  # A lost .wal does no harm now: closing writes all to the database.
                    self.check_files()
            finally:
                with self._gate:
                    self.closed = True
                    self._root.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def cursor(self) -> Connection:
        """A connection of the caller's own, for one thread."""
        with self._gate:
            cursor = self._root.cursor()
            self._cursors.add(cursor)
        return cursor

    @contextmanager
    def bulk_work(self) -> Iterator[None]:
        """Until the block ends, no other thread adds, removes, derives or backs up games in bulk."""
        if self._watch.database_lost():  # What is read from a file that was overwritten could be anything.
            self.check_files()
        with self._bulk, self._own_work():
            yield

    @contextmanager
    def _own_work(self) -> Iterator[None]:
        with self._gate:
            self._watch.begin_own_work()
        try:
            with storage_errors(self.path):
                yield
        finally:
            with self._gate:
                self._watch.end_own_work()

    @contextmanager
    def bulk_cursor(self) -> Iterator[Connection]:
        with self.bulk_work(), self.cursor() as cursor:
            yield cursor

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Around every write of stored rows. It waits only for `rewrite` or a rescue."""
        self.check_files()
        with self._gate:
            self._writers.append(threading.get_ident())
        try:
            with self._own_work():
                yield
        finally:
            with self._gate:
                self._writers.remove(threading.get_ident())
                self._gate.notify_all()
        with suppress(MeldError):  # The write is committed and must not be repeated. The next one is refused.
            self.check_files()

    def check_files(self) -> None:
        """If the files were replaced or deleted, rescue everything and set `warning`. Raises if that fails."""
        with self._gate, storage_errors(self.path):
            if threading.get_ident() in self._writers or not self._files_lost():
                return
            self._wait_until_idle()
            if self._files_lost():  # Another thread may have rescued them meanwhile.
                try:
                    self._root, self.path, warning = rescue(self._root, self.path, self._watch.wal_is_own())
                except MeldError as error:
                    self._warn(str(error))
                    raise
                self._reopened()
                self._warn(warning)
                self._files_lost()  # This starts our own .wal, before DuckDB can take a stray one for it.

    def _reopened(self) -> None:
        self._watch.start_afresh(self.path)
        self.openings += 1
        self.changed()

    def _files_lost(self) -> bool:
        return not self.closed and (self._watch.database_lost() or self._watch.wal_lost(self._root))

    def _warn(self, warning: str) -> None:
        if warning != self.warning:
            self.warning = warning
            logging.getLogger(__name__).warning(warning)

    def checkpoint(self) -> None:
        """If one is wanted, and no bulk work is under way. The app calls it several times a second."""
        with suppress(duckdb.Error), self.cursor() as cursor:
            cursor.execute(f"SET checkpoint_threshold = '{self.checkpoints.threshold()}'")
        if not self.checkpoints.due or not self._bulk.acquire(blocking=False):
            return
        try:
            with self.writing(), self.cursor() as cursor:
                if self.checkpoints.wanted(self.path):
                    self.checkpoints.due = False
                    cursor.execute("CHECKPOINT")
        except duckdb.Error:  # Most likely someone is still reading what has since changed.
            self.checkpoints.due = True
        finally:
            self._bulk.release()

    def load(self) -> None:
        """Read every stored row into DuckDB's cache, from which they can be rescued if the file is overwritten."""
        with suppress(duckdb.Error), self.bulk_cursor() as cursor:
            for table in stored_tables(cursor):
                cursor.execute(f"SELECT bit_xor(hash(t)) FROM {table} t").fetchall()

    def rewrite(self) -> None:
        """Move everything to a fresh file. DuckDB leaves overwritten values in freed blocks and in its log."""
        fresh = self.path.with_name(self.path.name + ".fresh")
        with self.bulk_work(), self._gate:
            self._wait_until_idle()
            copy_database(self._root, self.path, fresh)
            try:
                self._root.execute("FORCE CHECKPOINT")
                self._root.close()
                connect(self.path, read_only=True).close()  # Fails if anything in this process still holds the file.
                closed = file_state(self.path)
                retry_if_locked(wal_path(self.path).unlink, True)
                shutil.rmtree(f"{self.path}.tmp", ignore_errors=True)  # What a killed app had spilled to disk.
                retry_if_locked(_replace_unchanged, self.path, closed, fresh)
            finally:
                self._root = claim(self.path, _REOPENING_SECONDS)
                self._reopened()
                delete_quietly(fresh)
            _REWRITE_DUE.delete(self._root)

    def _wait_until_idle(self) -> None:
        for _ in range(_READER_CHECKS):  # A reader that takes longer has its connection closed.
            if not self._cursors:
                break
            self._gate.wait(0.05)
        self._gate.wait_for(lambda: not self._writers)

    def fetch(self, query: str, parameters: object = None) -> list[tuple[Any, ...]]:
        """The rows of one query, outside any transaction."""
        with self.cursor() as cursor:
            return cursor.execute(query, parameters).fetchall()

    def selected(self, statement: SelectOfScalar[T]) -> list[T]:
        """The objects that a SQLModel statement selects."""
        with self.session() as session:
            return list(session.exec(statement))

    def session(self) -> Session:
        """For reading rows. They stay usable after it closes."""
        return self._sessions.open()

    def transaction(self) -> AbstractContextManager[Transaction]:
        """All or nothing, and one at a time: what it has checked holds until it commits. Keep it brief."""
        return self._transaction(Transaction, self._turn)

    @contextmanager
    def bulk_transaction(self, first: Callable[[Store], object] | None = None) -> Iterator[BulkTransaction]:
        """For whole games, and for rows that an import may be changing. No bulk work comes between `first` and it."""
        with self._bulk:
            if first:
                first(self)
            with self._transaction(BulkTransaction, nullcontext()) as tx:
                yield tx

    @contextmanager
    def _transaction(self, kind: type[Tx], turn: AbstractContextManager[object], data: bool = True) -> Iterator[Tx]:
        with self.writing(), turn, self.session() as session:
            yield kind(self, session, self._sessions.begin(session, self.laptop))
            session.commit()
            self.changed(data)
        self.checkpoints.due = True

    def changed(self, data: bool = True) -> None:
        self.revision = next(self._revisions)
        if data:
            self.data_revision = self.revision
            self.results = Memo()  # Last, so that whoever gets it finds the facts out of date.

    def take_keys(self, games: int) -> range:
        """Keys that no game here has had."""
        with self._gate:
            self._last_key += games
            return range(self._last_key - games + 1, self._last_key + 1)

    def once_a_revision(self, key: object, read: Callable[[], T]) -> T:
        """For what every phone's screen asks after every move. Do not alter the result."""
        revision = self.revision
        read_at, found = self._remembered.get(key, (None, None))
        if read_at != revision:
            self._remembered[key] = revision, (found := read())
        return cast(T, found)

    def get(self, key: StateKey[T]) -> T:
        """A copy of the caller's own."""

        def stored() -> str:
            with self.cursor() as cursor:
                return key.stored(cursor)

        return key.decode(self.once_a_revision(("state", key.name), stored))

    def put(self, key: StateKey[T], value: T) -> None:
        with self._transaction(Transaction, self._turn, key.analysed) as tx:
            key.write(tx.duck, value, self.erased_themes)

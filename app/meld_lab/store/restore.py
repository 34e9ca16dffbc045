"""Puts a backup in the database's place. Erasures and refusals of consent hold, however old the backup is."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from meld_engine.errors import MeldError
from meld_lab.store import erased_names, free_text, migrations
from meld_lab.store.backup_folder import backups
from meld_lab.store.connection import Connection, connect, copy_database, storage_errors
from meld_lab.store.database import Store
from meld_lab.store.erased_names import ErasedNames
from meld_lab.store.files import scratch_folder
from meld_lab.store.ids import secret_of
from meld_lab.store.queries import with_views
from meld_lab.store.replacing import put_in_place
from meld_lab.store.scrubbing import Holdings
from meld_lab.store.tables import new_id, utc_now
from meld_lab.words.mentions import may_be_ordinary, spellings


@dataclass
class _Promises:
    """What a database has promised its players."""

    secret: str
    erased: ErasedNames
    players: dict[str, str]
    """Everyone's name, by id."""
    refused: set[str]
    former_names: list[tuple[str, str]]


def restore(database: Path, backup: Path) -> Path | None:
    """Returns where the database that was replaced now is, if there was one."""
    if not backup.is_file():
        raise MeldError(f"There is no file {backup}. `meld restore` alone lists the backups.")
    if database.exists() and backup.samefile(database):
        raise MeldError(f"{backup} is the database itself. `meld restore` alone lists the backups.")
    _upgrade(database)
    promises = _promises(database)
    with connect(backup, read_only=True) as source:
        if not (promises and (promises.erased.ids or promises.refused)):
            return put_in_place(source, backup, database)
        with _present_copy(source, backup, database, promises.secret) as amended:
            _keep(promises, amended)
            return put_in_place(amended, backup, database)


def _upgrade(database: Path) -> None:
    """An earlier release's database has made promises too, which can be read only in the present format."""
    with suppress(MeldError, duckdb.Error):
        with connect(database, read_only=True) as cursor:
            behind = migrations.is_behind(cursor, database)
        if behind:
            Store(database).close()


def _promises(database: Path) -> _Promises | None:
    """Those of the database or, if that cannot be read, of its newest backup that can."""
    for file in filter(Path.exists, [database, *(each.path for each in backups(database))]):
        with suppress(MeldError, duckdb.Error), connect(file, read_only=True) as cursor:
            if not migrations.is_behind(cursor, file):
                return _promises_in(cursor)
            with _present_copy(cursor, file, database) as copy:
                return _promises_in(copy)
    return None


def _promises_in(cursor: Connection) -> _Promises:
    players = dict(cursor.execute("SELECT id, name FROM players").fetchall())
    return _Promises(secret_of(cursor), ErasedNames(cursor), players, _refused(cursor), free_text.former_names(cursor))


@contextmanager
def _present_copy(source: Connection, backup: Path, database: Path, secret: str = "") -> Iterator[Connection]:
    """A scratch copy of a backup, in the present format."""
    with scratch_folder(database) as folder:
        with storage_errors(backup):
            migrations.versions(source, backup)
            copy_database(source, backup, file := Path(folder) / "amended.duckdb")
        with connect(file) as copy, storage_errors(file):
            if migrations.is_behind(copy, backup):
                migrations.migrate(copy, backup, secret)
            yield copy


def _keep(promises: _Promises, cursor: Connection) -> None:
    _keep_erased(promises, cursor)
    for player in promises.refused - _refused(cursor):
        cursor.execute(
            "INSERT OR IGNORE INTO players (id, name, kind) VALUES (?, ?, 'person')", [player, promises.players[player]]
        )
        cursor.execute(
            "INSERT INTO roster_records (id, player_id, kind, value, created_at) VALUES (?, ?, 'consent', false, ?)",
            [new_id(), player, utc_now()],
        )
    names = [*promises.former_names, *((name, player) for player, name in promises.players.items())]
    theirs = {each for each in names if each[1] in promises.refused - promises.erased.ids} - {
        *free_text.names_in(cursor)
    }
    free_text.keep_former_names(cursor, [*free_text.former_names(cursor), *theirs])


def _keep_erased(promises: _Promises, cursor: Connection) -> None:
    """Erasures that reached this backup, or came before it, are left alone: a namesake may have joined since."""
    held, missed = Holdings(promises.secret), promises.erased.without(ErasedNames(cursor))
    held.read(cursor)
    others = promises.players.keys() - promises.erased.ids
    taken = {key for name, player in held.names if player in others for key in spellings(name)}
    mentions = missed.mentioned(held.texts)
    held.names |= {each for each in mentions if not may_be_ordinary(each[0]) and not spellings(each[0]) & taken}
    named = {player for name, player in held.names if player in promises.erased.ids or missed.called(name)} - others
    if ids := held.with_other_ids(named, others):
        held.scrub(cursor, ids, held.unreviewed(ids))
    erased_names.remember(cursor, missed.hashed)


def _refused(cursor: Connection) -> set[str]:
    return {key for (key,) in cursor.execute(with_views("FROM declined")).fetchall()}

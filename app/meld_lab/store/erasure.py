"""Removes a person's names and comments from the database and from every copy of it that is within reach.

`review` lists each text that may name them. `erase` changes those texts only as the facilitator has confirmed.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from meld_engine.errors import MeldError
from meld_lab.store import erased_names, migrations, snapshot
from meld_lab.store.backup_folder import backup_folder
from meld_lab.store.backups import delete_leftovers, remember_elsewhere, written_elsewhere
from meld_lab.store.connection import Connection, connect, copy_database, storage_errors, wal_path
from meld_lab.store.database import Store
from meld_lab.store.files import atomic_write
from meld_lab.store.renewal import renew
from meld_lab.store.scrubbing import Holdings, TextChange


@dataclass
class _Copies:
    """The live database and its backups."""

    held: Holdings
    elsewhere: set[Path] = field(default_factory=set)
    readable: list[Path] = field(default_factory=list)
    unreadable: set[Path] = field(default_factory=set)

    def read(self, cursor: Connection) -> None:
        self.held.read(cursor)
        paths = written_elsewhere(cursor)
        # A restore forgets the later backups, so those that older copies list count too, if they are still there.
        self.elsewhere |= set(filter(Path.exists, paths)) if self.readable else paths


def review(store: Store, ids: Collection[str]) -> list[TextChange]:
    """Every text, here or in a backup, that may name these players."""
    with store.bulk_work():
        held = _read_copies(store).held
        return held.changes(_every_id(store, held, ids))


def erase(
    store: Store, ids: Collection[str], confirmed: Mapping[str, str] | None = None, unreviewed: bool = False
) -> list[Path]:
    """Returns the files that may still hold a name of these players.

    `confirmed` says what each reviewed text becomes; without it, the sure changes are made, or if `unreviewed` all.
    The live database comes last: until it shows the code an erasure that is cut short can be asked for again, and from
    then on the next open finishes it.
    """
    with store.bulk_work():
        delete_leftovers(store)
        copies = _read_copies(store)
        held, stuck = copies.held, copies.unreadable
        ids = _every_id(store, held, ids)
        changes = {change.text: change.proposal for change in held.changes(ids) if change.sure}
        if confirmed is not None and not changes.keys() <= {*confirmed, *confirmed.values()}:
            raise MeldError("A text with this name has been added since your review. Nothing is erased: review again.")
        changes = dict(confirmed) if confirmed is not None else held.unreviewed(ids) if unreviewed else changes
        hashed = erased_names.hashed(each for each in held.names if each[1] in ids)
        for file in copies.readable:
            try:
                with storage_errors(file), atomic_write(file, ".fresh") as fresh:
                    with connect(file) as backup:
                        backup.begin()
                        held.scrub(backup, ids, changes)
                        erased_names.remember(backup, hashed)
                        backup.commit()
                        renew(backup, store.secret)  # In an older format the id itself gives the name away.
                        if migrations.is_behind(backup, file):  # Its open rooms hold the titles of presets.
                            backup.execute("DELETE FROM preferences WHERE name = 'rooms'")
                        copy_database(backup, file, fresh)
                    wal_path(file).unlink(missing_ok=True)
                stuck.update(snapshot.discard(file))  # A backup that was read with --db has a snapshot too.
            except (MeldError, duckdb.Error):
                stuck.add(file)
        with store.transaction() as tx:
            held.scrub(tx.duck, ids, changes)
            erased_names.remember(tx.duck, hashed)
            tx.needs_rewrite()
            store.erased_themes |= held.new_themes(changes)
        remember_elsewhere(store, filter(Path.exists, copies.elsewhere))
        folder = backup_folder(store.path)
        stuck.update(snapshot.discard(store.path), folder.glob("*.wal"), folder.glob("*.snapshot"))
        store.rewrite()
        stuck.update(delete_leftovers(store))
    return sorted(stuck)


def _every_id(store: Store, held: Holdings, ids: Collection[str]) -> set[str]:
    """A backup may hold the person under an id that a restore or an undo has since taken out of the database."""
    return held.with_other_ids(ids, {key for (key,) in store.fetch("SELECT id FROM players")})


def _read_copies(store: Store) -> _Copies:
    copies, seen = _Copies(Holdings(store.secret)), set[Path]()
    with store.cursor() as cursor:
        copies.read(cursor)
    kept = {file for file in backup_folder(store.path).glob("[!.]*") if file.suffix not in (".wal", ".snapshot")}
    while unseen := (kept | copies.elsewhere) - seen:
        seen.add(file := unseen.pop())
        if file.exists() and file.samefile(store.path):
            continue
        try:
            with connect(file, read_only=True) as backup:
                copies.readable.append(file)
                copies.read(backup)
        except (MeldError, duckdb.Error):
            copies.unreadable.add(file)
    copies.readable = [file for file in copies.readable if file not in copies.unreadable]
    return copies

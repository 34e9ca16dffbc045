"""An open database. While a process holds it no other can, so the app keeps it for life."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Self, cast

from duckdb_sqlalchemy import ConnectionWrapper
from sqlalchemy.pool import NullPool
from sqlmodel import Session, SQLModel, create_engine

from meld_lab.store.connection import Connection, connect
from meld_lab.store.tables import FORMAT_VERSION, Preference, new_id


@dataclass(frozen=True)
class Transaction:
    """One transaction, reached through SQLModel for single rows and through DuckDB for bulk."""

    store: "Store"
    session: Session
    duck: Connection


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        self._root = connect(path)
        self._engine = create_engine("duckdb://", creator=lambda: ConnectionWrapper(self.cursor()), poolclass=NullPool)
        self._revisions = count(1)
        self.revision = 0
        """Changes with every commit, so it can key a cache."""
        self.derived_revision = -1
        self.bulk_lock = threading.RLock()
        """Held while facts are derived or whole games come and go. Play never waits for it."""
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        if not self._root.execute("SELECT 1 FROM duckdb_tables() WHERE NOT temporary").fetchone():
            with self.transaction() as tx:
                SQLModel.metadata.create_all(tx.session.connection(), checkfirst=False)
                tx.session.add(Preference(name="format_version", value=json.dumps(FORMAT_VERSION)))
                tx.session.add(Preference(name="laptop", value=json.dumps(new_id())))
        self.laptop: str = self.preference("laptop")
        self._last_key: int = self._root.execute("SELECT coalesce(max(key), 0) FROM games").fetchall()[0][0]
        self._key_lock = threading.Lock()

    def close(self) -> None:
        self._engine.dispose()
        self._root.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def cursor(self) -> Connection:
        """A connection of the caller's own, for one thread."""
        return self._root.cursor()

    def session(self) -> Session:
        """For reading rows. They stay usable after it closes."""
        return Session(self._engine, expire_on_commit=False)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """All or nothing. Rows added to the session reach `duck` once they are flushed."""
        with self.session() as session:
            yield Transaction(self, session, cast(Connection, session.connection().connection.driver_connection))
            session.commit()
        self.changed()

    def changed(self) -> None:
        self.revision = next(self._revisions)

    def take_keys(self, games: int) -> range:
        with self._key_lock:
            self._last_key += games
            return range(self._last_key - games + 1, self._last_key + 1)

    def preference(self, name: str, default: Any = None) -> Any:
        with self.cursor() as cursor:
            row = cursor.execute("SELECT value FROM preferences WHERE name = ?", [name]).fetchone()
        return json.loads(row[0]) if row else default

    def set_preference(self, name: str, value: object) -> None:
        with self.transaction() as tx:
            tx.session.merge(Preference(name=name, value=json.dumps(value)))

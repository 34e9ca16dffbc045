"""SQLModel on a store's connections. It takes longer to load than a report takes to run, so `Store` loads it late."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import cast

from duckdb_sqlalchemy import ConnectionWrapper
from sqlalchemy import event
from sqlalchemy.dialects import registry
from sqlalchemy.pool import NullPool
from sqlmodel import Session, create_engine

from meld_lab.store.connection import Connection, literal
from meld_lab.store.tables import Stored, new_id

registry.register("duckdb", "duckdb_sqlalchemy", "Dialect")  # Else every installed package is searched for it.


class Sessions:
    def __init__(self, cursor: Callable[[], Connection]) -> None:
        self._engine = create_engine("duckdb://", creator=lambda: ConnectionWrapper(cursor()), poolclass=NullPool)

    def open(self) -> Session:
        return Session(self._engine, expire_on_commit=False)

    def begin(self, session: Session, laptop: str) -> Connection:
        """The connection on which the session writes."""
        duck = cast(Connection, session.connection().connection.driver_connection)
        event.listen(session, "before_flush", partial(_stamp_new_rows, duck, laptop))
        return duck

    def create_tables(self, session: Session) -> str:
        """Returns an id for the new database."""
        Stored.metadata.create_all(session.connection(), checkfirst=False)
        return new_id()


def _stamp_new_rows(duck: Connection, laptop: str, session: Session, *_: object) -> None:
    """Rows are ordered by their times, so a new one is stamped after the others even if the clock was set back."""
    for row in session.new:
        is_game = row.__tablename__ == "games"
        column = "started_at" if is_game else "created_at"
        if hasattr(row, column) and column not in row.model_fields_set:
            own = f"WHERE laptop = {literal(laptop)}" if is_game else ""
            if latest := duck.execute(f"SELECT max({column}) FROM {row.__tablename__} {own}").fetchall()[0][0]:
                setattr(row, column, max(getattr(row, column), latest + timedelta(milliseconds=1)))

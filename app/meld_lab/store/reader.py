"""Read-only queries over the games that a filter picks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal, Self, TypeVar

import polars as pl

from meld_lab.store import facts
from meld_lab.store.connection import Connection, sql, sql_files
from meld_lab.store.database import Store
from meld_lab.store.masking import Mask, mask_for, mask_of
from meld_lab.store.memo import Memo
from meld_lab.store.queries import inputs_of, make_table, mode_traits

T = TypeVar("T")


@dataclass(frozen=True)
class Filters:
    """Which games to look at. An empty tuple or None leaves that field open."""

    playtests: tuple[str, ...] = ()
    """Ids or names."""
    modes: tuple[str, ...] = ()
    venues: tuple[str, ...] = ()
    sizes: tuple[int, ...] = ()
    first_day: date | None = None
    last_day: date | None = None
    """Both are of the evening, so either leaves out games whose day of play is unknown."""
    games: tuple[str, ...] = ()
    simulated: bool | None = False
    """People's games, simulated and demo ones, or (None) both."""
    ai: bool = False
    """Whether games with AI seats count too. Likewise for proposals and for excluded games."""
    proposals: bool = False
    excluded: bool = False
    without: tuple[str, ...] = ()
    """Games to leave out, by id or by the name that they were imported under."""
    without_evenings: tuple[str, ...] = ()
    """Evenings to leave out, by id."""
    house_rules: Literal["apart", "pooled", "left_out"] = "apart"
    """A report that cannot keep games with a house rule apart leaves them out, unless they are to be pooled."""


EVERYTHING = Filters(simulated=None, ai=True, proposals=True, excluded=True)


class Reader:
    """Queries see the stored and `fact_` tables, `mode_traits`, and sql/views, of which `picked` is the games."""

    def __init__(self, connection: Connection, filters: Filters, mask: Mask, keys: list[int] | None = None) -> None:
        self.connection = connection
        self.filters = filters
        self.mask = mask
        self._views: set[str] = set()
        if keys is None:
            asked = {name: list(value) if isinstance(value, tuple) else value for name, value in vars(filters).items()}
            asked |= {name: mask.with_originals(asked[name]) for name in ("playtests", "without")}
            connection.execute(f"CREATE OR REPLACE TEMP TABLE chosen AS {sql('chosen')}", asked)
            mask.cover(connection)
            self.prepared("FROM picked")
        else:
            connection.execute("CREATE TEMP TABLE chosen AS SELECT unnest(?::JSON::INTEGER[]) AS game_key", [str(keys)])
            mask.cover(connection)
            self.keep("picked")
        self._results = Memo()

    @classmethod
    def of(cls, store: Store, filters: Filters, masked: bool = True) -> Self:
        """A reader in the process that holds the database. Other processes use `jobs.reading`.

        One that is not `masked` is for the facilitator's own screens, and must feed no download.
        """
        results = store.results if masked else Memo()
        facts.refresh(store)
        reader = cls(store.cursor(), filters, mask_of(store) if masked else Mask())
        reader._results = results
        return reader

    def refiltered(self, **changes: Any) -> "Reader":
        """A second reader of the same database, with some filters changed. Close it like any other."""
        reader = Reader(self.connection.cursor(), replace(self.filters, **changes), self.mask)
        reader._results = self._results
        return reader

    def cached(self, key: object, compute: Callable[[], T]) -> T:
        """`compute()`, kept for every reader with these filters until the data changes. Do not alter the result."""
        return self._results.get((self.filters, repr(key)), compute)

    def among(self, keys: list[int]) -> "Reader":
        """A second reader, of just these games. It copies their rows of `picked`: for few games and many queries."""
        return Reader(self.connection.cursor(), self.filters, self.mask, keys)

    def pseudonymised(self, with_text: bool) -> "Reader":
        """A second reader, which sees nobody's name. Only `with_text` does it see notes, comments and reasons."""
        cursor = self.connection.cursor()
        return Reader(cursor, self.filters, mask_for(cursor, everyone=True, prose=with_text))

    def shown_filters(self, filters: Filters) -> Filters:
        """With its playtests and games called as this reader sees them."""
        playtests, without = (tuple(map(self.mask.shown, names)) for names in (filters.playtests, filters.without))
        return replace(filters, playtests=playtests, without=without)

    def hide(self, text: str) -> str:
        """A text from elsewhere, without the names that this reader does not see."""
        return self.mask.hide(self.mask.shown(text), False)

    def frame(self, name: str, **parameters: object) -> pl.DataFrame:
        """The result of sql/NAME.sql."""
        return self.query(sql(name), **parameters)

    def query(self, text: str, **parameters: object) -> pl.DataFrame:
        frame: pl.DataFrame = self.connection.sql(self.prepared(text), params=parameters or None).pl()
        return frame

    def prepared(self, text: str) -> str:
        """`text`, once its inputs exist. Making every view would cost more than most queries."""
        for name in sorted(inputs_of(text)):
            if name == "mode_traits" and name not in self._views:
                make_table(self.connection, name, mode_traits())
            elif name in sql_files("views") and name not in self._views:
                self.connection.execute(f"CREATE OR REPLACE TEMP VIEW {name} AS {self.prepared(sql(f'views/{name}'))}")
            self._views.add(name)
        return text

    def keep(self, *views: str) -> None:
        """Compute these views once, for several queries to share. Call it before anything has used them."""
        for name in views:
            self._views.add(name)
            self.connection.execute(f"CREATE TEMP TABLE {name} AS {self.prepared(sql(f'views/{name}'))}")

    def count(self) -> int:
        return int(self.connection.execute("SELECT count(*) FROM chosen").fetchall()[0][0])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

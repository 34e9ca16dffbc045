"""The exported tables: sql/exports, run over the games that a reader picks."""

from collections.abc import Iterable, Iterator
from typing import IO

import polars as pl
import polars.selectors as cs

from meld_engine.errors import MeldError
from meld_lab import progress
from meld_lab.exchange.spreadsheet import write_csv
from meld_lab.store.connection import sql
from meld_lab.store.exchange import prepare_export
from meld_lab.store.free_text import Hide, hidden_people, replacements
from meld_lab.store.reader import Reader

TABLES = (
    "games",
    "rounds",
    "submissions",
    "results",
    "events",
    "seats",
    "points",
    "players",
    "playtests",
    "ratings",
    "notes",
    "presets",
    "experiments",
    "word_lists",
    "questions",
    "answers",
    "comments",
    "roster_records",
    "decisions",
)
# Where free_text.FREE_TEXT comes out.
_FREE_TEXT = {
    "games": ("label", "playtest", "preset", "excluded"),
    "playtests": ("playtest",),
    "notes": ("text",),
    "comments": ("text",),
    "questions": ("question", "choices"),
    "answers": ("question", "choice"),
    "presets": ("preset",),
    "experiments": ("name_a", "name_b"),
    "decisions": ("reason",),
    "word_lists": ("list",),
}
_GAMES_AT_A_TIME = 4000


def table(reader: Reader, name: str, pseudonyms: bool = False) -> pl.DataFrame:
    """One of TABLES, with times in UTC."""
    return pl.concat(Export(reader, pseudonyms).frames(name))


class Export:
    """Long tables are read a few thousand games at a time, so memory stays bounded and rows keep their order."""

    def __init__(self, reader: Reader, pseudonyms: bool = False) -> None:
        self._reader = reader
        hidden, self._hide_names = hidden_people(reader.connection, everyone=pseudonyms)
        players = reader.frame("exchange/players").with_columns(
            player=pl.col("player_id").replace_strict(hidden, default=pl.col("player"), return_dtype=pl.String)
        )
        prepare_export(reader, players)
        self._ranges = reader.frame("exchange/key_ranges", games=_GAMES_AT_A_TIME).to_dicts() or [
            {"first": 0, "last": 0}
        ]

    def frames(self, name: str) -> Iterator[pl.DataFrame]:
        """The table in parts, at least one."""
        if name not in TABLES:
            raise MeldError(f"There is no table {name!r}. The tables are: {', '.join(TABLES)}.")
        query = sql(f"exports/{name}")
        ranges = self._ranges if "$first" in query else [{}]
        for done, keys in enumerate(ranges):
            progress.report(f"Parts of {name} written", done, len(ranges))
            part = self._reader.query(query, **keys).with_columns(cs.datetime().dt.replace_time_zone("UTC"))
            yield without_names(name, part, _FREE_TEXT.get(name, ()), self._hide_names) if self._hide_names else part

    def write_csv(self, name: str, out: IO[bytes], bom: bool = True) -> None:
        write_csv(self.frames(name), out, bom)


def without_names(name: str, frame: pl.DataFrame, columns: Iterable[str], hide: Hide) -> pl.DataFrame:
    return frame.with_columns(
        pl.col(column).replace(replacements(name, column, frame[column].drop_nulls().unique(), hide))
        for column in columns
    )

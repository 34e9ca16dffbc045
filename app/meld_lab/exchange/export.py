"""The exported tables, over the games that a reader picks."""

import re
from collections.abc import Iterator
from typing import IO

import polars as pl
import polars.selectors as cs

from meld_engine.errors import MeldError
from meld_lab import progress
from meld_lab.exchange.dictionary import TABLES, entries
from meld_lab.exchange.spreadsheet import write_csv
from meld_lab.store import scratch
from meld_lab.store.exported_rows import export_query, prepare_export
from meld_lab.store.reader import Reader

_GAMES_AT_A_TIME = 4000


def table(reader: Reader, name: str, pseudonyms: bool = False, with_text: bool = False) -> pl.DataFrame:
    """One of TABLES, with times in UTC."""
    return pl.concat(Export(reader, pseudonyms, with_text).frames(name))


def select(reader: Reader, query: str, seconds: float | None = None) -> pl.DataFrame:
    """The result of a user's query over TABLES. It runs on a copy, so it can change nothing."""
    export, named = Export(reader), [name for name in TABLES if re.search(rf"\b{name}\b", query, re.IGNORECASE)]
    try:
        return scratch.select({name: pl.concat(export.frames(name)) for name in named}, query, seconds)
    except MeldError as error:
        raise MeldError(f"{error}\nThe tables are: {', '.join(TABLES)}.") from None


class Export:
    """Long tables are read a few thousand games at a time, so memory stays bounded and rows keep their order."""

    def __init__(self, reader: Reader, pseudonyms: bool = False, with_text: bool = False) -> None:
        self._reader = reader.pseudonymised(with_text) if pseudonyms else reader
        prepare_export(self._reader)
        self._ranges = reader.frame("exchange/key_ranges", games=_GAMES_AT_A_TIME).to_dicts() or [
            {"first": 0, "last": 0}
        ]

    def frames(self, name: str) -> Iterator[pl.DataFrame]:
        """The table in parts, at least one."""
        if name not in TABLES:
            raise MeldError(f"There is no table {name!r}. The tables are: {', '.join(TABLES)}.")
        query = export_query(name, entries(name))
        ranges = self._ranges if "$first" in query else [{}]
        for done, keys in enumerate(ranges):
            progress.report(f"Parts of {name} written", done, len(ranges))
            yield self._reader.query(query, **keys).with_columns(cs.datetime().dt.replace_time_zone("UTC"))

    def write_csv(self, name: str, out: IO[bytes], bom: bool = True) -> None:
        write_csv(self.frames(name), out, bom)

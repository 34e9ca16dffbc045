"""Observations from some of a reader's games, each with the group of people that played it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import polars as pl

from meld_lab.store.connection import sql
from meld_lab.store.reader import Reader

_SAMPLE, _SIMULATED_SAMPLE = 2000, 300
"""Games of each mode that are enough: more would narrow no interval by much, and would keep the designer waiting."""
SAMPLED_NOTE = f"At most {_SAMPLE:,} games of a mode are read ({_SIMULATED_SAMPLE} if simulated), as a fixed sample."
RATED = sql("reports/rated_games")


class Source:
    """Some of a reader's games, and observations from them."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        reader.keep("picked_seats", "picked_groups")
        self.games = reader.frame("reports/game_groups")

    def observe(self, name: str, **parameters: object) -> pl.DataFrame:
        """The result of sql/NAME.sql, with each game's group."""
        return self.with_groups(self.reader.frame(name, **parameters))

    def with_groups(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame.join(self.games, on="game_key")


@contextmanager
def among(reader: Reader, keys: list[int]) -> Iterator[Source]:
    with reader.among(keys) as own:
        yield Source(own)


@contextmanager
def narrowed(reader: Reader, keys: str, *parameters: object, **filters: Any) -> Iterator[Source]:
    """The games that the query `keys` keeps, of those picked once `filters` are changed."""
    with (
        reader.refiltered(**filters) if filters else nullcontext(reader) as wider,
        among(wider, wider.keys(keys, *parameters)) as source,
    ):
        yield source


def sample_of(reader: Reader) -> list[int]:
    """The keys of the reader's games, or of very many a sample that follows from their ids."""
    most = _SIMULATED_SAMPLE if reader.filters.simulated else _SAMPLE
    return reader.frame("reports/sample", most=most)["game_key"].to_list()


def sampled(reader: Reader) -> AbstractContextManager[Source]:
    return among(reader, sample_of(reader))


def observed(reader: Reader, name: str, *shared: str, rated: bool = False) -> pl.DataFrame:
    """The result of sql/NAME.sql on the sample, or on every `rated` game. Rows with a `game_key` gain its group.

    `shared` are views that it reads more than once.
    """
    most = _SIMULATED_SAMPLE if reader.filters.simulated else _SAMPLE
    games = reader.frame("reports/rated_games") if rated else reader.frame("reports/sample", most=most)
    with reader.among(games["game_key"].to_list()) as own:
        own.keep("picked_seats", "picked_groups", *shared)
        frame = own.frame(name)
        return frame.join(own.frame("reports/game_groups"), on="game_key") if "game_key" in frame else frame


def listed(name: str, reader: Reader) -> pl.DataFrame:
    return observed(reader, name)

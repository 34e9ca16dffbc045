"""Observations from some of a reader's games, each with the group of people that played it."""

import polars as pl

from meld_lab.store.reader import Reader

_SAMPLE, _SIMULATED_SAMPLE = 2000, 300
"""Games of each mode that are enough: more would narrow no interval by much, and would keep the designer waiting."""
SAMPLED_NOTE = f"At most {_SAMPLE:,} games of a mode are read ({_SIMULATED_SAMPLE} if simulated), as a fixed sample."


def sample_size(reader: Reader) -> int:
    return _SIMULATED_SAMPLE if reader.filters.simulated else _SAMPLE


def observed(reader: Reader, name: str, *shared: str, rated: bool = False) -> pl.DataFrame:
    """The result of sql/NAME.sql on the sample, or on every `rated` game. Rows with a `game_key` gain its group.

    `shared` are views that it reads more than once.
    """
    most = sample_size(reader)
    games = reader.frame("reports/rated_games") if rated else reader.frame("reports/sample", most=most)
    with reader.among(games["game_key"].to_list()) as own:
        own.keep("picked_seats", "picked_groups", *shared)
        frame = own.frame(name)
        return frame.join(own.frame("reports/game_groups"), on="game_key") if "game_key" in frame else frame

"""What-if for the cards that need games run again under the other rule."""

import polars as pl

from meld_lab.reports.observations import Source
from meld_lab.simulation.what_if.games import compare
from meld_lab.simulation.what_if.recorded import recorded_games

_SAMPLE, _SIMULATED_SAMPLE = 300, 20
"""People's games are few and precious. Simulated ones come in thousands, and a re-run takes time."""


def rerun_games(source: Source, keys: pl.Series, changes: dict[str, object]) -> pl.DataFrame:
    """What-if on some of the games, with each one's `game_key`."""

    reader = source.reader
    sample = _SIMULATED_SAMPLE if reader.filters.simulated else _SAMPLE
    rerun = compare(recorded_games(reader, sample=sample, among=keys.to_list()), changes)
    known = reader.query("SELECT game_id, game_key FROM picked")
    return rerun.drop("group_id", "mode", "players").join(known, on="game_id")

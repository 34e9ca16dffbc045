"""For cards whose answer depends on room size: the simulator gives its shape, and the playtests a rate ratio on it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import polars as pl

from meld_engine.settings import REVEAL_SECONDS
from meld_lab.decisions.evidence import NO_GAMES, Evidence
from meld_lab.decisions.sample import Sample
from meld_lab.stats.game_models import poisson_regression
from meld_lab.stats.posterior import LOG, Posterior

SIZES = range(2, 11)
_SIMULATOR_ERROR = 0.35
"""In logarithms: people may be up to twice or half as quick as the simulator says, even once it is refitted."""
_SIZE_TREND_SD, _SIZE_SD, _SMALL_ROOM_SD, _THEME_SD = 0.15, 0.04, 0.35, 0.4
"""How wrong it may be in its trend with room size, at any one size, in rooms of two or three, and under a Theme."""
_VALUE_SD = 0.12
"""And at any one value or size, for a setting whose values play differently."""
_SHAPE_ERROR = 0.04
"""Of turning one measure into another along the simulator's curve. No number of games removes it."""
_FEWEST_MINUTES = 1
"""The shortest Game length. Less is someone trying the app, and a point in a second would pass for people's pace."""


def scoring(sample: Sample) -> pl.DataFrame:
    """How fast each game was scored. There are no rows until the games together have lasted long enough to tell."""
    games = sample.observe("scoring", pause=REVEAL_SECONDS.default)
    return games if games["minutes"].sum() >= _FEWEST_MINUTES else games.clear()


def calibrated(
    games: pl.DataFrame, total: Sequence[float], expected: Sequence[float], values: Sequence[int] = (), column: str = ""
) -> Callable[[float, int, int, int | None], Evidence]:
    """Fits `total` against `expected`, and gives a function of a prediction, a power, a room size and a value.

    That function returns the prediction times the rate ratio to that power. Where `column` holds a setting, each of
    its `values` may stray from the simulator by itself.
    """
    if games.is_empty():
        return lambda predicted, *_: Evidence(Posterior(math.log(predicted), _SIMULATOR_ERROR, link=LOG), NO_GAMES)

    def row(players: int, value: int | None, themed: bool = False) -> list[float]:
        return [1, math.log(players / 6), themed, *(players == size for size in SIZES), *(value == v for v in values)]

    played = games[column] if column else [None] * games.height
    design = np.array([row(*each) for each in zip(games["players"], played, games["themed"], strict=True)], float)
    sizes = [_SMALL_ROOM_SD if size < 4 else _VALUE_SD if values else _SIZE_SD for size in SIZES]
    prior_sds = np.array([2 * _SIMULATOR_ERROR, _SIZE_TREND_SD, _THEME_SD, *sizes, *[_VALUE_SD] * len(values)])
    counts = games.with_columns(total=pl.Series(total, dtype=pl.Float64), count=pl.Series(expected, dtype=pl.Float64))
    fitted, sizes_played = poisson_regression(counts, design, prior_sds), set(games["players"])
    at = cache(lambda players, value: fitted.at(row(players, value), players, _SHAPE_ERROR))

    def evidence(predicted: float, power: int, players: int, value: int | None) -> Evidence:
        posterior, unlike = at(players, value), ""
        if players not in sizes_played and (players < 4 or max(sizes_played) < 4):
            unlike = "Rooms of two or three bridge each other's words, so they tell little about other sizes."
        return Evidence(replace(posterior, centre=math.log(predicted) + power * posterior.centre), games, unlike)

    return evidence

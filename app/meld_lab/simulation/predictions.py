"""What the simulator predicts, looked up in a table of its games, so that no page has to wait for a simulation.

tools/calibrate_simulator.py plays those games and writes the table.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import msgspec
import numpy as np
import scipy
from numpy.typing import NDArray

from meld_lab.simulation.model import Model, shipped_model
from meld_lab.simulation.player import PACE_VARIANCE

TABLE_FILE = Path(__file__).with_name("predictions.json")
FOCUSES = (0.0, 0.6, 1.1, 1.6, 2.2, 3.2, 6.0)
MATCHING = (0.5, 1.0, 2.0)
"""The table has players who match so many times as often as the shipped ones."""
MINUTES = (1, 2, 4, 7, 10)
"""The times at which it has the leader's score."""
_ANSWERING = 0.72
"""The part of the game clock that goes on answers at the shipped pace; the rest is the Reveal pause."""


class PredictionTable(msgspec.Struct):
    pair_rates: dict[str, list[float]]
    """For `opening` and `bridging` Rounds: how often two words are the same, at each of FOCUSES."""
    figures: dict[str, list[list[float]]]
    """By "figure/mode/players": a list of values for each of MATCHING."""


@cache
def shipped_predictions() -> PredictionTable:
    return msgspec.json.decode(TABLE_FILE.read_bytes(), type=PredictionTable)


def pair_rate_at(kind: str, focus: float) -> float:
    return float(np.interp(focus, FOCUSES, shipped_predictions().pair_rates[kind]))


def focus_for(rates: list[float], rate: float) -> float:
    """The focus at which pairs match at this rate, given their `rates` at FOCUSES."""
    return round(float(np.interp(rate, rates, FOCUSES)), 3)


@dataclass(frozen=True)
class Predictions:
    """For players of this model, who match `matching` times as often as the shipped ones."""

    model: Model
    matching: float

    @property
    def slowness(self) -> float:
        """How many times as long their Rounds take."""
        return 1 + _ANSWERING * (self.model.seconds / shipped_model().seconds - 1)

    def figure(self, name: str, mode: str, players: int | None = None) -> NDArray[np.float64]:
        """At the shipped pace. It is interpolated on logarithmic scales, and held at the table's ends."""
        figures = shipped_predictions().figures
        if players is not None:  # A variant may allow sizes that the table lacks.
            sizes = [int(key.rpartition("/")[2]) for key in figures if key.startswith(f"{name}/{mode}/")]
            mode = f"{mode}/{min(sizes, key=lambda size: abs(size - players))}"
        return self.blend(lambda level: np.array(figures[f"{name}/{mode}"][level]))

    def blend(self, at_level: Callable[[int], NDArray[np.float64]]) -> NDArray[np.float64]:
        """For these players, from the values at each level of MATCHING."""
        place = float(np.clip(np.log2(self.matching), -1, 1))
        weights = {level: 1 - abs(place + 1 - level) for level in range(len(MATCHING))}
        logs = [weight * np.log(np.maximum(at_level(level), 1e-3)) for level, weight in weights.items() if weight > 0]
        return np.asarray(np.exp(sum(logs)))

    @property
    def answer_spread(self) -> float:
        """The standard deviation of everyone's log answer times."""
        return math.sqrt(self.model.seconds_spread**2 + PACE_VARIANCE)

    def slowest(self, players: float, timer: int) -> float:
        """The mean seconds until so many have all answered, or the timer has run out."""
        return _slowest(players, self.model.seconds, self.answer_spread, timer)


@lru_cache(maxsize=512)
def _slowest(players: float, median: float, spread: float, timer: int) -> float:
    quantiles = scipy.special.ndtri(((np.arange(50) + 0.5) / 50) ** (1 / players))
    return float(np.minimum(median * np.exp(spread * quantiles), timer).mean())

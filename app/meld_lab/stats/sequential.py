"""Ranges that keep their error rate when someone looks after every game: repeated confidence intervals.

The risk is shared out over the looks by an alpha-spending function (Lan and DeMets, 1983), and each look's critical
value is found by recursive numerical integration (Armitage, McPherson and Rowe, 1969).
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from meld_lab.stats.estimators import critical_t

FEWEST_GAMES = 4
"""The first look that can name a winner."""
_LOOKS, _STEP = 120, 0.1
"""So many looks are integrated, on a grid of this step. Later ones follow the critical value's asymptote."""


@dataclass(frozen=True)
class AlphaSpending:
    risk: float
    """The chance that the range ever misses the truth, on either side, however many games are played."""
    halfway: int
    """The number of games by which half of that risk is spent. The range is at its sharpest around there."""
    power: float = 2
    """The lower, the more of the risk is kept for far fewer and far more games."""

    def spent(self, games: int) -> float:
        return self.risk / (1 + math.pow(self.halfway / games, self.power))

    def widening(self, games: int) -> float:
        """How many times as wide as one look's 95% interval the range is, with Student's t for few games."""
        level = math.erf(self.critical_value(games) / math.sqrt(2))
        df = max(games, FEWEST_GAMES) - 2
        return critical_t(level, df) / critical_t(0.95, df)

    def critical_value(self, games: int) -> float:
        """The z that takes the place of 1.96 after so many games."""
        last = _critical_values(self)[min(max(games, FEWEST_GAMES), _LOOKS) - FEWEST_GAMES]
        return math.sqrt(last**2 + 2 * self.power * math.log(max(games / _LOOKS, 1)))


@cache
def _critical_values(spending: AlphaSpending) -> list[float]:
    """Follows the sum of standard normal steps, and at each look cuts off as much of its tails as may be spent."""
    step = np.exp(-0.5 * np.arange(-6, 6 + _STEP / 2, _STEP) ** 2)
    half = round(7 * math.sqrt(_LOOKS) / _STEP)
    distance = np.abs(np.arange(-half, half + 1))
    alive, found = (distance == 0).astype(float), []
    for games in range(1, _LOOKS + 1):
        alive = np.convolve(alive, step / step.sum(), "same")
        if games >= FEWEST_GAMES:
            allowed = spending.spent(games) - (1 - alive.sum())
            beyond = np.cumsum(np.bincount(distance, alive)[::-1])
            edge = float(np.interp(allowed, beyond, np.arange(half, -1, -1) - 0.5))
            alive *= np.clip(edge + 0.5 - distance, 0, 1)
            found.append(edge * _STEP / math.sqrt(games))
    return found

"""What is known of one number: Student's t, on a scale on which its errors are about normal."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import scipy

from meld_lab.stats.estimators import critical_t
from meld_lab.stats.sequential import FEWEST_GAMES, AlphaSpending

MOST_GAMES = 200
"""Nobody plans for more games than this."""
_MORE = np.array([1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, MOST_GAMES])
_FORECAST_CHANCES = (0.1, 0.45, 0.7)
"""For the soonest, likely and latest number of games. A look after every game settles sooner than these say."""


class Link(NamedTuple):
    forward: Callable[[float], float]
    inverse: Callable[[float], float]


def _inside(share: float) -> float:
    return min(max(share, 1e-9), 1 - 1e-9)


LINEAR = Link(float, float)
LOG = Link(lambda value: math.log(max(value, 1e-9)), math.exp)
LOGIT = Link(lambda share: math.log(_inside(share) / (1 - _inside(share))), lambda x: (1 + math.tanh(x / 2)) / 2)
PROBIT = Link(lambda share: NormalDist().inv_cdf(_inside(share)), NormalDist().cdf)
ARCSINE = Link(
    lambda share: math.asin(math.sqrt(_inside(share))), lambda angle: math.sin(min(max(angle, 0), math.pi / 2)) ** 2
)


class MoreGames(NamedTuple):
    """How many more games it should take to settle a question. None stands for more than MOST_GAMES."""

    soonest: int | None
    likely: int | None
    latest: int | None


@dataclass(frozen=True)
class Posterior:
    centre: float
    error: float
    df: float = 1000
    link: Link = LINEAR
    games: int = 0
    """How many games it rests on, which is how often it may have been looked at."""
    newcomers: float = 0
    """The standard deviation between tables of new people, on the same scale."""
    observed: float | None = None
    """The estimate, where the centre has been moved off it to make the range right for small counts."""

    @property
    def value(self) -> float:
        return self.link.inverse(self.centre) if self.observed is None else self.observed

    def range(self, spending: AlphaSpending | None = None, error: float | None = None) -> tuple[float, float]:
        """The range that holds at every look; without `spending` or games, the 95% interval for one look."""
        z = spending.critical_value(self.games) if spending and self.games else 1.96
        half = critical_t(math.erf(z / math.sqrt(2)), self.df) * (error or self.error)
        return self.link.inverse(self.centre - half), self.link.inverse(self.centre + half)

    def range_for_newcomers(self, spending: AlphaSpending) -> tuple[float, float]:
        return self.range(spending, math.hypot(self.error, self.newcomers))

    def chance_between(self, low: float | None, high: float | None) -> float:
        below, above = scipy.special.stdtr(self.df, (self._edges(low, high) - self.centre) / self.error)
        return float(above - below)

    def exceeds(self, other: "Posterior") -> bool:
        """Whether the 95% interval of the difference is above zero, by MOVER (Zou and Donner, 2008)."""
        return self.value - other.value > math.hypot(self.value - self.range()[0], other.range()[1] - other.value)

    def more_games(self, low: float | None, high: float | None, spending: AlphaSpending) -> MoreGames:
        """Until the range lies within these edges or outside them, if play goes on as it has.

        It is from the predictive power (Spiegelhalter, Freedman and Blackburn, 1986), so it allows for the estimate
        moving.
        """
        games = self.games + _MORE
        error = self.error * np.sqrt(self.games / games)
        df = self.df + _MORE / 3
        half = error * scipy.special.stdtrit(df, scipy.special.ndtr([spending.critical_value(int(n)) for n in games]))
        drift = np.sqrt(self.error**2 - error**2)
        start, end = self._edges(low, high) - self.centre
        phi = scipy.special.ndtr
        inside = np.maximum(phi((end - half) / drift) - phi((start + half) / drift), 0)
        chance = (inside + phi((start - half) / drift) + phi(-(end + half) / drift)) * (games >= FEWEST_GAMES)
        return MoreGames(*(next(map(int, _MORE[chance >= wanted]), None) for wanted in _FORECAST_CHANCES))

    def _edges(self, low: float | None, high: float | None) -> np.ndarray:
        forward = self.link.forward
        return np.array([-math.inf if low is None else forward(low), math.inf if high is None else forward(high)])

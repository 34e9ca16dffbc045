"""Estimates and intervals that take the player or the group as the unit, and hold for few units.

Each function takes a frame with a row for each unit:

- `count`: its observations (turns, games, ratings), and `total`: their sum, or how many of them were hits;
- `circle`, optionally, where the units are players: the group that each mostly played in. Players who share a table
  share its Seeds and its mood, so differences between circles widen the interval.

docs/decisions.md gives the methods and their measured coverage.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

MIN_UNITS = 5
"""With fewer, evidence is provisional and gives no verdict."""
_ALIKE = 0.2
"""How alike a unit's observations are taken to be, for weighting: no unit counts more than five times another."""
_LEAST_ALIKE = 0.02
"""However well a few units agree, each is worth at most 50 independent observations of a share."""
_LEAST_FREEDOM = 3
"""Of the interval between circles. Without it, a second evening would leave everything less sure than the first did."""

Numbers = NDArray[np.float64]
Bounds = tuple[float, float]
UNBOUNDED = (-math.inf, math.inf)


@dataclass(frozen=True)
class Estimate:
    value: float
    units: int
    count: float
    total: float
    bounds: Callable[[float, float], Bounds] = field(repr=False, compare=False)
    """Given a confidence level and a multiple of the present data, the interval that would result."""
    paired: bool = False
    """For a difference: whether it compares each unit with itself."""

    @property
    def low(self) -> float:
        return self.bounds(0.95, 1)[0]

    @property
    def high(self) -> float:
        return self.bounds(0.95, 1)[1]

    @property
    def provisional(self) -> bool:
        return self.units < MIN_UNITS


def share(units: pl.DataFrame) -> Estimate:
    """Wilson's interval on the effective number of observations, with Student's t.

    It is never narrower than the counts alone allow, so that units which agree, as on zero, do not make it a point.
    """
    count, total, weight = _columns(units)
    value = min(1.0, float(weight @ (total / count)))
    variance, freedom = _spread(weight * (total / count - value), weight, units)
    # Each is one over an effective number of observations.
    by_counts = float(weight**2 @ ((1 + (count - 1) * _LEAST_ALIKE) / count))
    by_spread = variance / (value * (1 - value)) if 0 < value < 1 - 1e-9 else 0

    def bounds(level: float, times: float) -> Bounds:
        t = _t(level, (freedom + 1) * times - 1)
        if math.isinf(t):
            return 0.0, 1.0
        reach = max(t**2 * by_spread, _t(level, math.inf) ** 2 * by_counts) / times
        half = math.sqrt(reach * value * (1 - value) + reach**2 / 4)
        low, high = ((value + reach / 2 + side * half) / (1 + reach) for side in (-1, 1))
        return max(0.0, min(low, value)), min(1.0, max(high, value))

    return Estimate(value, units.height, float(count.sum()), float(total.sum()), bounds)


def mean(units: pl.DataFrame, limits: Bounds = UNBOUNDED, least_sd: float = 0) -> Estimate:
    """Student's t over the units' means. `least_sd` keeps a few identical marks from passing for certainty."""
    count, total, weight = _columns(units)
    value = float(weight @ (total / count))
    variance, freedom = _spread(weight * (total / count - value), weight, units)
    variance = max(variance, least_sd**2 * float(weight**2 @ (1 / count)))
    return Estimate(
        value, units.height, float(count.sum()), float(total.sum()), _around(value, variance, freedom, limits)
    )


def duration(units: pl.DataFrame) -> Estimate:
    """How long it takes to get somewhere, when some attempts were cut short (censored).

    `total` is the time spent and `done` the progress made, 1 for each attempt that got there. So a cut-off attempt
    counts for its pace as far as it went. The interval is Student's t on the logarithm of the ratio.
    """
    count, total, weight = _columns(units)
    spent, done = total / count, _numbers(units, "done") / count
    time, progress = float(weight @ spent), float(weight @ done)
    if not (time and progress):
        return Estimate(math.inf, units.height, float(count.sum()), float(total.sum()), lambda *_: (time, math.inf))
    variance, freedom = _spread(weight * (spent / time - done / progress), weight, units)
    logged = _around(math.log(time / progress), variance, freedom, UNBOUNDED)

    def bounds(level: float, times: float) -> Bounds:
        low, high = logged(level, times)
        return math.exp(low), math.exp(high) if high < 20 else math.inf

    return Estimate(time / progress, units.height, float(count.sum()), float(total.sum()), bounds)


def difference(first: pl.DataFrame, second: pl.DataFrame, least_sd: float = 0, limits: Bounds = UNBOUNDED) -> Estimate:
    """The mean of `first` minus that of `second`; both also need a column `unit`.

    Where enough units are on both sides, each is compared with itself and the others are left out. Otherwise all
    count, and `units` is the number on the smaller side.
    """
    sides = [side.with_columns(mean=pl.col("total") / pl.col("count")) for side in (first, second)]
    both = sides[0].join(sides[1], on="unit", suffix="_second")
    everyone = pl.concat([side.select(pl.col("^(unit|circle)$")) for side in sides]).unique("unit", maintain_order=True)
    if both.height == everyone.height or both.height >= max(MIN_UNITS, everyone.height / 3):
        worth = 1 / (1 / pl.col("count") + 1 / pl.col("count_second"))
        gaps = both.with_columns(count=2 * worth, total=2 * worth * (pl.col("mean") - pl.col("mean_second")))
        count = float(both["count"].sum()) + float(both["count_second"].sum())
        return replace(mean(gaps, limits, least_sd * math.sqrt(2)), count=count, paired=True)

    value, floor, freedoms, pulls = 0.0, 0.0, [], np.zeros(everyone.height)
    for sign, side in zip((1, -1), sides, strict=True):
        counts, totals, weight = _columns(side)
        centre = float(weight @ (totals / counts))
        value += sign * centre
        floor += least_sd**2 * float(weight**2 @ (1 / counts))
        freedoms.append(1 / float(weight @ weight) - 1)
        pull = sign * weight * (totals / counts - centre) / np.sqrt(np.maximum(1 - weight, 1e-9))
        placed = everyone.join(side.select("unit", pull=pull), on="unit", how="left", maintain_order="left")
        pulls += _numbers(placed.fill_null(0), "pull")
    even = np.full(everyone.height, 1 / everyone.height)
    variance, freedom = _spread(pulls * np.sqrt(1 - even), even, everyone)
    bounds = _around(value, max(variance, floor), min(freedom, *freedoms), limits)
    count = float(first["count"].sum()) + float(second["count"].sum())
    return Estimate(value, min(first.height, second.height), count, math.nan, bounds)


def _numbers(units: pl.DataFrame, column: str) -> Numbers:
    return np.asarray(units[column].cast(pl.Float64).to_numpy(), np.float64)


def _columns(units: pl.DataFrame) -> tuple[Numbers, Numbers, Numbers]:
    """Counts, totals, and weights that add up to 1. A weight grows with the unit's count, but soon levels off."""
    count = _numbers(units, "count")
    weight = count / (1 + (count - 1) * _ALIKE)
    return count, _numbers(units, "total"), weight / weight.sum()


def _spread(pulls: Numbers, weight: Numbers, units: pl.DataFrame) -> tuple[float, float]:
    """The variance of an estimate and its degrees of freedom, from how far each unit pulls it."""
    variance, freedom = _between(pulls, weight)
    if "circle" in units.columns and 1 < units["circle"].n_unique() < units.height:
        circle = units["circle"].rank("dense").to_numpy().astype(np.intp) - 1
        shared, circles = _between(*(np.bincount(circle, each).astype(np.float64) for each in (pulls, weight)))
        circles = min(freedom, max(circles, _LEAST_FREEDOM))
        if _t(0.95, circles) ** 2 * shared > _t(0.95, freedom) ** 2 * variance:
            return shared, circles
    return variance, freedom


def _between(pulls: Numbers, weight: Numbers) -> tuple[float, float]:
    if len(pulls) < 2:
        return 0.0, 0.0
    return float(pulls**2 @ (1 / (1 - weight))), 1 / float(weight @ weight) - 1


def _around(value: float, variance: float, freedom: float, limits: Bounds) -> Callable[[float, float], Bounds]:
    def bounds(level: float, times: float) -> Bounds:
        t = _t(level, (freedom + 1) * times - 1)
        half = t if math.isinf(t) else t * math.sqrt(variance / times)
        return max(limits[0], value - half), min(limits[1], value + half)

    return bounds


def _t(level: float, freedom: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(max(freedom, 1), (1 + level) / 2)) if freedom > 1e-9 else math.inf

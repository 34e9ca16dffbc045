"""Estimates and intervals that take the player or the group as the independent unit, and hold for few units.

Each function takes a frame, or its columns, with a row for each unit: its `count` of observations, and their `total`
(or hits). Where the units are players, `cluster` may name the group that each mostly played in, since a table shares
Seeds and a mood.

Variances are cluster-robust, in the CR2 form (Bell and McCaffrey, 2002). The degrees of freedom are the effective
number of units (Kish, Survey Sampling, 1965), less one.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
import scipy
from numpy.typing import NDArray

MIN_UNITS = 5
"""With fewer, evidence is provisional and gives no verdict."""
_WEIGHTING_ICC = 0.2
"""The intraclass correlation assumed in weighting a mean: no unit counts more than five times another."""
_LEAST_ICC = 0.02
"""However well a few units agree, each is worth at most 50 independent observations of a share."""
_MIN_DF = 3
"""Between clusters. Without it, a second evening would leave everything less sure than the first did."""

Numbers = NDArray[np.float64]
Units = pl.DataFrame | Mapping[str, NDArray[Any]]
Bounds = tuple[float, float]
UNBOUNDED = (-math.inf, math.inf)


@dataclass(frozen=True)
class Estimate:
    value: float
    units: int
    count: float
    total: float
    bounds: Callable[[float], Bounds] = field(repr=False, compare=False)
    """The interval at a confidence level."""

    @property
    def low(self) -> float:
        return self.bounds(0.95)[0]

    @property
    def high(self) -> float:
        return self.bounds(0.95)[1]

    @property
    def provisional(self) -> bool:
        return self.units < MIN_UNITS


def share(units: Units) -> Estimate:
    """Hits over observations, with Wilson's score interval (1927) on the effective sample size.

    It is never narrower than the counts alone allow, so that units which agree, as on zero, do not make it a point.

    >>> found = share(pl.DataFrame({"total": [1, 0, 2, 1, 1], "count": [10] * 5}))
    >>> round(found.value, 2), round(found.low, 2), round(found.high, 2)
    (0.1, 0.04, 0.23)
    """
    count, total, weight = _columns(units, icc=0)
    value = min(1.0, float(total.sum() / count.sum()))
    variance, df = _variance(weight * (total / count - value), weight, units)
    # Each is one over an effective sample size.
    by_counts = float(weight**2 @ ((1 + (count - 1) * _LEAST_ICC) / count))
    by_spread = variance / (value * (1 - value)) if 0 < value < 1 - 1e-9 else 0

    def bounds(level: float) -> Bounds:
        t = critical_t(level, df)
        if math.isinf(t):
            return 0.0, 1.0
        z2_over_n = max(t**2 * by_spread, critical_t(level, math.inf) ** 2 * by_counts)
        half = math.sqrt(z2_over_n * value * (1 - value) + z2_over_n**2 / 4)
        low, high = ((value + z2_over_n / 2 + side * half) / (1 + z2_over_n) for side in (-1, 1))
        return max(0.0, min(low, value)), min(1.0, max(high, value))

    return Estimate(value, len(count), float(count.sum()), float(total.sum()), bounds)


def mean(units: Units, limits: Bounds = UNBOUNDED, least_sd: float = 0) -> Estimate:
    """Student's t over the units' means. `least_sd` keeps a few identical marks from passing for certainty."""
    count, total, weight = _columns(units)
    value = float(weight @ (total / count))
    variance, df = _variance(weight * (total / count - value), weight, units)
    variance = max(variance, least_sd**2 * float(weight**2 @ (1 / count)))
    return Estimate(value, len(count), float(count.sum()), float(total.sum()), _t_interval(value, variance, df, limits))


def duration(units: Units) -> Estimate:
    """How long it takes to get somewhere, when some attempts were cut short (censored).

    `total` is the time spent and `done` the progress made, 1 for each attempt that got there. So a cut-off attempt
    counts for its pace as far as it went. The interval is Student's t on the logarithm of the ratio.

    >>> duration(pl.DataFrame({"total": [6, 3], "done": [1.0, 0.5], "count": [1, 1]})).value
    6.0
    """
    count, total, weight = _columns(units)
    spent, done = total / count, column_of(units, "done") / count
    time, progress = float(weight @ spent), float(weight @ done)
    if not (time and progress):
        return Estimate(math.inf, len(count), float(count.sum()), float(total.sum()), lambda _: (time, math.inf))
    variance, df = _variance(weight * (spent / time - done / progress), weight, units)
    logged = _t_interval(math.log(time / progress), variance, df, UNBOUNDED)

    def bounds(level: float) -> Bounds:
        low, high = logged(level)
        return math.exp(low), math.exp(high) if high < 20 else math.inf

    return Estimate(time / progress, len(count), float(count.sum()), float(total.sum()), bounds)


def median_interval(values: Sequence[float]) -> Bounds:
    """The 95% interval of independent values' median: the sign test's order statistics, by the normal approximation."""
    ranked = sorted(values)
    beyond = max(0, math.floor((len(ranked) - 1.96 * math.sqrt(len(ranked)) - 1) / 2))
    return ranked[beyond], ranked[-1 - beyond]


def column_of(units: Units, column: str) -> Numbers:
    return np.asarray(units[column], np.float64)


def _columns(units: Units, icc: float = _WEIGHTING_ICC) -> tuple[Numbers, Numbers, Numbers]:
    """Counts, totals, and weights that add up to 1. A weight is the count over the design effect."""
    count = column_of(units, "count")
    weight = count / (1 + (count - 1) * icc)
    return count, column_of(units, "total"), weight / weight.sum()


def _variance(influence: Numbers, weight: Numbers, units: Units) -> tuple[float, float]:
    """The variance of an estimate and its degrees of freedom, from each unit's influence on it."""
    variance, df = _cr2(influence, weight)
    clusters, cluster = np.unique(np.asarray(units["cluster"]) if "cluster" in units else [], return_inverse=True)
    if 1 < len(clusters) < len(weight):
        shared, cluster_df = _cr2(*(np.bincount(cluster, each).astype(np.float64) for each in (influence, weight)))
        cluster_df = min(df, max(cluster_df, _MIN_DF))
        if critical_t(0.95, cluster_df) ** 2 * shared > critical_t(0.95, df) ** 2 * variance:
            return shared, cluster_df
    return variance, df


def _cr2(influence: Numbers, weight: Numbers) -> tuple[float, float]:
    if len(influence) < 2:
        return 0.0, 0.0
    return float(influence**2 @ (1 / (1 - weight))), 1 / float(weight @ weight) - 1


def _t_interval(value: float, variance: float, df: float, limits: Bounds) -> Callable[[float], Bounds]:
    def bounds(level: float) -> Bounds:
        t = critical_t(level, df)
        half = t if math.isinf(t) else t * math.sqrt(variance)
        return max(limits[0], value - half), min(limits[1], value + half)

    return bounds


@lru_cache(maxsize=1024)
def critical_t(level: float, df: float) -> float:
    return float(scipy.special.stdtrit(max(df, 1), (1 + level) / 2)) if df > 1e-9 else math.inf

"""Kaplan-Meier curves (Kaplan and Meier, 1958) from aggregated counts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from meld_lab.stats.estimators import MIN_UNITS, Numbers, critical_t
from meld_lab.stats.measure import runs_of

Array = NDArray[Any]
_MOST_UNITS = 200
"""More are pooled, which keeps them independent."""


def kaplan_meier(
    counts: pl.DataFrame, by: Sequence[str] = (), time: str = "time", unit: str | None = None
) -> pl.DataFrame:
    """The share to whom the event has happened by each time, with a 95% interval on the log-log scale.

    `counts` has the `by` columns, `time`, `events` and `censored`, in any order and with repeats. Whoever is censored
    at a time was still at risk at it. The result adds `at_risk`, `share`, `low` and `high`, a row a curve and time.

    The interval is Greenwood's. If `unit` names the player or group behind each row, it widens for the differences
    between them, and the result also has their number, `units`.
    """
    counts = counts.filter(pl.col("events") + pl.col("censored") > 0).sort(*by, time)
    who = counts[unit].rank("dense").fill_null(0).to_numpy() if unit else np.zeros(counts.height, int)
    columns = counts[time].to_numpy(), counts["events"].to_numpy(), counts["censored"].to_numpy(), who
    spans = [rows for _, rows in runs_of(counts, by)] or [slice(0)]
    curves = [_curve(*(each[rows] for each in columns)) for rows in spans]
    found = pl.DataFrame({name: np.concatenate([curve[name] for curve in curves]) for name in curves[0]})
    return counts.select(*by, time).unique(maintain_order=True).hstack(found if unit else found.drop("units"))


def _curve(time: Array, happened: Array, censored: Array, who: Array) -> dict[str, Array]:
    (times, columns), (names, rows) = (np.unique(each, return_inverse=True) for each in (time, who))
    units = len(names)
    own_events, own_censored = np.zeros((2, min(units, _MOST_UNITS), len(times)), np.int64)
    for grid, values in ((own_events, happened), (own_censored, censored)):
        np.add.at(grid, (rows % _MOST_UNITS, columns), values.astype(np.int64))
    own_risk = (own_events + own_censored)[:, ::-1].cumsum(axis=1)[:, ::-1]
    events, at_risk = own_events.sum(axis=0), own_risk.sum(axis=0)
    survival = np.cumprod(1 - events / at_risk)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        half_width = critical_t(0.95, np.inf) * np.sqrt(np.cumsum(events / at_risk / (at_risk - events)))
        if 1 < units < at_risk[0]:
            influence = np.cumsum((own_events - own_risk * (events / at_risk)) / (at_risk - events), axis=1)
            half_width = np.maximum(half_width, _jackknife(influence))
        exponent = np.nan_to_num(np.exp(half_width / -np.log(survival)), nan=1)
    return {
        "events": events,
        "censored": own_censored.sum(axis=0),
        "at_risk": at_risk,
        "share": 1 - survival,
        "low": 1 - survival ** (1 / exponent),
        "high": 1 - survival**exponent,
        "units": np.full(len(times), units),
    }


def _jackknife(influence: Numbers) -> Numbers:
    """Half the interval of log survival, from each unit's influence on it (the infinitesimal jackknife).

    Under MIN_UNITS the curve is provisional anyway, and Student's t would widen the interval to nearly everything.
    """
    units = len(influence)
    spread: Numbers = np.sqrt((influence**2).sum(axis=0) * units / (units - 1))
    return critical_t(0.95, max(units, MIN_UNITS) - 1) * spread

"""Kaplan-Meier curves (Kaplan and Meier, 1958) from aggregated counts."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from meld_lab.stats.estimators import MIN_UNITS, Numbers, critical_t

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
    counts = counts.filter(pl.col("events") + pl.col("censored") > 0)
    if not by or counts.is_empty():
        return _curve(counts, time, unit).select(*(pl.lit(None, counts.schema[name]).alias(name) for name in by), "*")
    curves = [part.select(by).head(1).join(_curve(part, time, unit), how="cross") for part in counts.partition_by(by)]
    return pl.concat(curves).sort(*by, time)


def _curve(counts: pl.DataFrame, time: str, unit: str | None) -> pl.DataFrame:
    times = counts[time].unique().sort()
    units = counts[unit].n_unique() if unit else 1
    rows = counts[unit].rank("dense").fill_null(0).to_numpy() % _MOST_UNITS if unit else np.zeros(counts.height, int)
    rows = np.unique(rows, return_inverse=True)[1]
    own_events, own_censored = np.zeros((2, rows.max(initial=0) + 1, len(times)), np.int64)
    for grid, column in ((own_events, "events"), (own_censored, "censored")):
        np.add.at(grid, (rows, times.search_sorted(counts[time]).to_numpy()), counts[column].cast(pl.Int64).to_numpy())
    own_risk = (own_events + own_censored)[:, ::-1].cumsum(axis=1)[:, ::-1]
    events, at_risk = own_events.sum(axis=0), own_risk.sum(axis=0)
    survival = np.cumprod(1 - events / at_risk)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        half_width = critical_t(0.95, np.inf) * np.sqrt(np.cumsum(events / at_risk / (at_risk - events)))
        if 1 < units < at_risk[0]:
            influence = np.cumsum((own_events - own_risk * (events / at_risk)) / (at_risk - events), axis=1)
            half_width = np.maximum(half_width, _jackknife(influence))
        exponent = np.nan_to_num(np.exp(half_width / -np.log(survival)), nan=1)
    curve = pl.DataFrame(
        {
            time: times,
            "events": events,
            "censored": own_censored.sum(axis=0),
            "at_risk": at_risk,
            "share": 1 - survival,
            "low": 1 - survival ** (1 / exponent),
            "high": 1 - survival**exponent,
        }
    )
    return curve.with_columns(units=pl.lit(units, pl.Int64)) if unit else curve


def _jackknife(influence: Numbers) -> Numbers:
    """Half the interval of log survival, from each unit's influence on it (the infinitesimal jackknife).

    Under MIN_UNITS the curve is provisional anyway, and Student's t would widen the interval to nearly everything.
    """
    units = len(influence)
    spread: Numbers = np.sqrt((influence**2).sum(axis=0) * units / (units - 1))
    return critical_t(0.95, max(units, MIN_UNITS) - 1) * spread

"""Kaplan-Meier curves from aggregated counts."""

from collections.abc import Sequence

import polars as pl

_Z = 1.959963984540054


def kaplan_meier(counts: pl.DataFrame, by: Sequence[str] = (), time: str = "time") -> pl.DataFrame:
    """The share to whom the event has happened by each time, with a 95% interval (Greenwood's, on the log-log scale).

    `counts` has the `by` columns, `time`, `events` and `censored`, in any order and with repeats. Whoever is censored
    at a time was still at risk at it. The result adds `at_risk`, `share`, `low` and `high`, a row a curve and time.
    """
    curve = list(by) or [pl.lit(0)]
    events, at_risk = pl.col("events"), pl.col("at_risk")
    survival = (1 - events / at_risk).cum_prod().over(curve)
    variance = (events / at_risk / (at_risk - events)).cum_sum().over(curve)
    stretch = (_Z * variance.sqrt() / -survival.log()).exp().fill_nan(1)
    return (
        counts.group_by(*by, time)
        .agg(pl.col("events", "censored").sum().cast(pl.Int64))
        .sort(*by, time)
        .with_columns(at_risk=(events + pl.col("censored")).cum_sum(reverse=True).over(curve))
        .filter(at_risk > 0)
        .with_columns(share=1 - survival, low=1 - survival ** (1 / stretch), high=1 - survival**stretch)
    )

"""What the Simulator page's charts show, in a sentence each."""

import math

import polars as pl

from meld_engine.wording import count, listed
from meld_lab.reports.charts.curves import reached
from meld_lab.reports.findings import Figure, percent, verdict
from meld_lab.simulation.sweep import MEASURES


def sweep_finding(frame: pl.DataFrame, name: str) -> str:
    """The lowest and highest value of one measure, at the room size where they lie furthest apart."""
    measure = MEASURES[name]
    rows = frame.filter(pl.col("measure") == name, pl.col("value").is_finite())
    if rows.is_empty():
        return "None of these simulated games came to an end."
    widest = max(rows.partition_by("players"), key=lambda size: max(size["value"]) - min(size["value"]))
    figures = [
        Figure(
            row["value"],
            row["low"],
            row["high"],
            round(row["count"]),
            row["groups"],
            percent(row["value"]) if measure.scale == "share" else f"{row['value']:.1f}{measure.suffix}",
            row["setting"],
        )
        for row in widest.sort("value", maintain_order=True).iter_rows(named=True)
    ]
    lowest, highest = figures[0], figures[-1]
    found = f"With {widest['players'][0]} players it is {lowest.text}"
    if len(figures) == 1:
        return f"{found} for “{lowest.basis}”."
    if lowest.text == highest.text:
        return f"{found} for every value, and no room size shows more of a gap."
    return f"{found} for “{lowest.basis}” and {highest.text} for “{highest.basis}”{verdict(lowest, highest)}"


def curves_finding(verb: str, when: str, noun: str, curves: pl.DataFrame) -> str:
    """The median of the simulated curve and of each recorded one. `when` reads a time out, as "by Round {:g}"."""
    medians = []
    for curve in curves.partition_by("curve"):
        median, name = reached(curve, "time", "share", 0.5), curve["curve"][0].partition(" ")[0].lower()
        moment = when.format(median) if math.isfinite(median) else "later than any has gone"
        medians.append(f"{moment} ({count(curve['count'][0], f'{name} {noun}')})")
    none = ", and there are no people's to compare" if len(medians) == 1 else ""
    return f"Half {verb} {listed(medians)}{none}."

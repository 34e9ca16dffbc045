"""What is measured, and its estimate with the player or the group as the independent unit.

Observations are a frame with `count`, `total` and `group_id`; `person` where the player is the unit; and `done` for a
duration that may be censored.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import polars as pl

from meld_lab.stats import estimators
from meld_lab.stats.estimators import Estimate

Scale = Literal["share", "minutes", "marks", "rounds", "number"]
LEAST_SD_OF_MARKS = 0.5
"""Marks are whole numbers, so people who feel alike still differ by about half a mark."""


@dataclass(frozen=True)
class Measure:
    label: str
    scale: Scale
    unit: Literal["player", "group"]
    observation: str
    """What one is called: a turn, a game, a rating."""
    explanation: str = ""

    def number(self, value: float, signed: bool = False) -> str:
        """The value without its unit, to no more digits than evidence from a playtest bears."""
        if math.isinf(value):
            return "∞" if value > 0 else "−∞"
        value *= 100 if self.scale == "share" else 1
        if self.scale == "share" and not signed and 0 < value < 0.05:
            return "<0.1"
        digits = 1 if abs(value) < 9.95 and (value or self.scale != "share") else 0
        return f"{round(value, digits) + 0:{'+' if signed else ''}.{digits}f}".replace("-", "−")

    @property
    def suffix(self) -> str:
        return {"share": "%", "minutes": " min", "rounds": " Rounds"}.get(self.scale, "")


def estimate_of(measure: Measure, observations: pl.DataFrame) -> Estimate:
    return estimates_of(measure, observations, ())[()]


def estimates_of(measure: Measure, observations: pl.DataFrame, by: Sequence[str]) -> dict[tuple[Any, ...], Estimate]:
    """An estimate for each value of these columns."""
    sums = [pl.col(name).cast(pl.Float64).sum() for name in ("count", "total", "done") if name in observations]
    if measure.unit == "group":
        units = observations.group_by(*by, unit="group_id").agg(sums).sort(*by, "unit")
    else:
        at_tables = observations.group_by(*by, "group_id", unit="person").agg(sums)
        players = at_tables.sort(*by, "unit", "count", "group_id").group_by(*by, "unit", maintain_order=True)
        units = players.agg(*sums, cluster=pl.col("group_id").last()).with_columns(pl.col("cluster").rank("dense"))
    columns = {name: units[name].to_numpy() for name in units.columns if name not in (*by, "unit")}
    return {
        key: _estimate(measure, {name: each[rows] for name, each in columns.items()})
        for key, rows in runs_of(units, by)
    }


def runs_of(frame: pl.DataFrame, by: Sequence[str]) -> Iterator[tuple[tuple[Any, ...], slice]]:
    """Each value of the columns that the frame is sorted by, with its rows. Thousands of small frames would be slow."""
    start = 0
    for *key, rows in frame.group_by(by, maintain_order=True).len().iter_rows() if by else [(frame.height,)]:
        yield tuple(key), slice(start, start := start + rows)


def _estimate(measure: Measure, units: estimators.Units) -> Estimate:
    if "done" in units:
        return estimators.duration(units)
    if measure.scale == "share":
        return estimators.share(units)
    if measure.scale == "marks":
        return estimators.mean(units, (1, 5), LEAST_SD_OF_MARKS)
    return estimators.mean(units, (0, math.inf))

"""What is measured, and its estimate with the player or the group as the independent unit.

Observations are a frame with `count`, `total` and `group_id`; `person` where the player is the unit; and `done` for a
duration that may be censored.
"""

import math
from dataclasses import dataclass
from typing import Literal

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


def units_of(measure: Measure, observations: pl.DataFrame) -> pl.DataFrame:
    sums = [pl.col(name).cast(pl.Float64).sum() for name in ("count", "total", "done") if name in observations]
    if measure.unit == "group":
        return observations.group_by(unit="group_id").agg(sums).sort("unit")
    at_tables = observations.group_by("group_id", unit="person").agg(sums).sort("unit", "count", "group_id")
    return at_tables.group_by("unit", maintain_order=True).agg(*sums, cluster=pl.col("group_id").last())


def estimate_of(measure: Measure, observations: pl.DataFrame) -> Estimate:
    units = units_of(measure, observations)
    if "done" in observations:
        return estimators.duration(units)
    if measure.scale == "share":
        return estimators.share(units)
    if measure.scale == "marks":
        return estimators.mean(units, (1, 5), LEAST_SD_OF_MARKS)
    return estimators.mean(units, (0, math.inf))

"""An estimate with the observations behind it, and what can be said about them.

Observations are as in stats/measure.py, with `game_key`, the columns of sql/reports/game_groups.sql, and `first` for
the two sides of a difference.
"""

import math
from dataclasses import dataclass

import polars as pl

from meld_engine.wording import count
from meld_lab.stats import estimators
from meld_lab.stats.estimators import Estimate
from meld_lab.stats.measure import LEAST_SD_OF_MARKS, Measure, estimate_of, units_of

FEWEST_TO_PROJECT = 3
"""Fewer units do not show how much units differ."""
_MOST_TIMES = 500
_USELESS_SPAN = 100
"""Of a duration's interval: its upper end over its lower."""


@dataclass(frozen=True)
class Evidence:
    measure: Measure
    estimate: Estimate
    observations: pl.DataFrame

    @property
    def games(self) -> int:
        return self.observations["game_key"].n_unique()

    @property
    def cut_short(self) -> int:
        """Censored games, where the measure is a duration."""
        return self.observations.filter(pl.col("done") < 1).height if "done" in self.observations else 0

    @property
    def count_text(self) -> str:
        estimate, measure = self.estimate, self.measure
        seen = count(round(estimate.count), measure.observation)
        if measure.scale == "share" and "first" not in self.observations:
            seen = f"{round(estimate.total):,} of {seen}"
        units = count(estimate.units, measure.unit)
        if "first" in self.observations:
            units += " who played both" if estimate.paired else " on the smaller side"
        return f"{seen}, {units}"

    @property
    def interval_text(self) -> str:
        estimate, signed = self.estimate, "first" in self.observations
        low, high = (self.measure.number(end, signed) for end in (estimate.low, estimate.high))
        if estimate.units < 2:
            return "no interval yet"
        if "done" in self.observations and math.inf > estimate.high > _USELESS_SPAN * estimate.low:
            return "no useful interval yet"
        return f"at least {low}" if math.isinf(estimate.high) else f"{low} to {high}"

    def cautions(self) -> list[str]:
        """Where the units are less independent, or less varied, than the interval takes them to be."""
        games = self.observations.unique("game_key")
        groups, found = games.unique("group_id"), []
        if unnamed := games["unnamed"].sum():
            found.append(
                f"{count(int(unnamed), 'game')} came without names, and each counts as new people. "
                "If the same people played them, the interval is too narrow."
            )
        seats = groups["people"].explode()
        if "first" in games and groups.height < estimators.MIN_UNITS and self.measure.unit == "player":
            found.append(
                f"From only {count(groups.height, 'group')}: one game's mood, or the order of play, can make a gap."
            )
        elif groups.height == 1:
            found.append("All from one group: another table may differ.")
        elif self.measure.unit == "group" and seats.n_unique() < 2 * groups.height:
            found.append(
                f"The {groups.height} groups are made of the same {seats.n_unique()} people: new players may differ."
            )
        return found

    def games_needed(self, edge: float, tolerance: float, level: float = 0.95) -> int | None:
        """About how many more games, by new people, would settle which side of `edge` the truth is on.

        That is when the interval, around the present estimate, would clear the edge or lie within `tolerance` of it.
        None if it lies that close already, or if no practical number would do.
        """
        estimate = self.estimate
        missing = estimators.MIN_UNITS - estimate.units
        fewest = max(1, missing if self.measure.unit == "group" else math.ceil(missing * self.games / estimate.units))
        if estimate.units < FEWEST_TO_PROJECT or math.isinf(estimate.value):
            return fewest
        times = 1.0
        while times < _MOST_TIMES:
            low, high = estimate.bounds(level, times)
            close = edge - tolerance <= low and high <= edge + tolerance
            if close and times == 1 and not estimate.provisional:
                return None
            if close or not low < edge < high:
                return max(fewest, int(float(f"{math.ceil(self.games * (times - 1)):.2g}")))
            times *= 1.05
        return fewest if estimate.provisional else None


def weigh(measure: Measure, observations: pl.DataFrame) -> Evidence | None:
    """The evidence in these observations; None if there are none, or none on one side of a difference."""
    if observations.is_empty():
        return None
    least_sd = LEAST_SD_OF_MARKS if measure.scale == "marks" else 0
    if "first" in observations:
        first, second = (units_of(measure, observations.filter(first=side)) for side in (True, False))
        if first.is_empty() or second.is_empty():
            return None
        if measure.scale == "share":  # No less than chance alone would give, even with no hit on either side.
            pooled = (float(observations["total"].sum()) + 1) / (float(observations["count"].sum()) + 2)
            least_sd = math.sqrt(pooled * (1 - pooled))
        widest = {"share": 1, "marks": 4}.get(measure.scale, math.inf)
        return Evidence(measure, estimators.difference(first, second, least_sd, (-widest, widest)), observations)
    return Evidence(measure, estimate_of(measure, observations), observations)

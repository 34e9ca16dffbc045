"""Observations from games, turned into an estimate with the player or the group as the unit.

Observations are a frame with `game_key`, `count` and `total`; `person` where the player is the unit; `done` for a
duration; `first` for the two sides of a difference; and the columns of sql/decisions/games.sql.
"""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, Literal

import polars as pl

from meld_engine.wording import count
from meld_lab.analysis import statistics
from meld_lab.analysis.statistics import Estimate
from meld_lab.store.reader import Reader

_SAMPLE, _SIMULATED_SAMPLE = 2000, 300
"""Games of each mode that are enough: more would narrow no interval by much, and would keep the designer waiting."""
SAMPLED_NOTE = f"At most {_SAMPLE:,} games of a mode are read ({_SIMULATED_SAMPLE} if simulated), as a fixed sample."
_SAMPLED = "SELECT unnest(arg_min(game_key, hash(game_id), ?)) FROM picked GROUP BY mode"
RATED = "SELECT game_key FROM picked SEMI JOIN ratings USING (game_id)"
LEAST_SD_OF_MARKS = 0.5
FEWEST_TO_PROJECT = 3
"""Fewer units do not show how much units differ."""
_MOST_TIMES = 500
_USELESS_SPAN = 100
"""Of a duration's interval: its upper end over its lower."""


@dataclass(frozen=True)
class Measure:
    label: str
    scale: Literal["share", "minutes", "marks", "rounds"]
    unit: Literal["player", "group"]
    observation: str
    """What one is called: a turn, a game, a rating."""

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
        return {"share": "%", "minutes": " min", "marks": "", "rounds": " Rounds"}[self.scale]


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
        if "first" in games and groups.height < statistics.MIN_UNITS and self.measure.unit == "player":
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
        missing = statistics.MIN_UNITS - estimate.units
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


def units_of(measure: Measure, observations: pl.DataFrame) -> pl.DataFrame:
    sums = [pl.col(name).cast(pl.Float64).sum() for name in ("count", "total", "done") if name in observations]
    if measure.unit == "group":
        return observations.group_by(unit="group_id").agg(sums).sort("unit")
    at_tables = observations.group_by("group_id", unit="person").agg(sums).sort("unit", "count", "group_id")
    return at_tables.group_by("unit", maintain_order=True).agg(*sums, circle=pl.col("group_id").last())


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
        return Evidence(measure, statistics.difference(first, second, least_sd, (-widest, widest)), observations)
    units = units_of(measure, observations)
    if "done" in observations:
        estimate = statistics.duration(units)
    elif measure.scale == "share":
        estimate = statistics.share(units)
    else:
        estimate = statistics.mean(units, (1, 5) if measure.scale == "marks" else (0, math.inf), least_sd)
    return Evidence(measure, estimate, observations)


class Source:
    """Some of a reader's games, and observations from them."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        reader.keep("picked_seats", "picked_groups")
        self.games = reader.frame("decisions/games")

    def observe(self, name: str, **parameters: object) -> pl.DataFrame:
        """The result of sql/NAME.sql, with each game's group."""
        return self.with_groups(self.reader.frame(name, **parameters))

    def with_groups(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame.join(self.games, on="game_key")


@contextmanager
def among(reader: Reader, keys: list[int]) -> Iterator[Source]:
    with reader.among(keys) as own:
        yield Source(own)


@contextmanager
def narrowed(reader: Reader, keys: str, *parameters: object, **filters: Any) -> Iterator[Source]:
    """The games that the query `keys` keeps, of those picked once `filters` are changed."""
    with (
        reader.refiltered(**filters) if filters else nullcontext(reader) as wider,
        among(wider, wider.keys(keys, *parameters)) as source,
    ):
        yield source


def sample_of(reader: Reader) -> list[int]:
    """The keys of the reader's games, or of very many a sample that follows from their ids."""
    return reader.keys(_SAMPLED, _SIMULATED_SAMPLE if reader.filters.simulated else _SAMPLE)


def sampled(reader: Reader) -> AbstractContextManager[Source]:
    return among(reader, sample_of(reader))

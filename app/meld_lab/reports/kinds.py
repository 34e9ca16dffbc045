"""The four kinds of measure: a share, a mean, a median, and the time until something happens.

Each turns a tally of its observations into a table, and a row of that table into a `Figure`.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.charts.bars import bars
from meld_lab.reports.findings import Figure, percent
from meld_lab.reports.report import Chart
from meld_lab.stats.estimators import MIN_UNITS, median_interval
from meld_lab.stats.measure import Measure, Scale, estimates_of
from meld_lab.stats.survival import kaplan_meier
from meld_lab.store.tally import Observations

Row = Mapping[str, Any]
_NEARLY = 1e-9
_QUANTILES = (10, 25, 50, 75, 90)


@dataclass(frozen=True, kw_only=True)
class Metric(ABC):
    name: str
    title: str
    explanation: str
    rows: Observations
    noun: str
    """What one observation is called."""
    lead: str = ""
    """What comes before its figure in a sentence. `{}` is the panel's name."""
    axis: str = ""
    empty: str = "None of the chosen games says anything about this yet."
    unit: Literal["player", "group", "game"] = "group"
    """What its ranges treat as independent."""
    panel: str = ""
    """One of `rows.within` whose values are different figures, such as the three ratings."""
    panels: Mapping[str, str] = field(default_factory=dict)
    """Their names, with the one that leads first."""
    across_modes: bool = False
    """Whether it means the same in every mode, so that modes can be compared."""

    @abstractmethod
    def table(self, counts: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
        """From a `tally`. The number of groups or players is in the column `units`."""

    @abstractmethod
    def figure(self, row: Row) -> Figure:
        """Of a row of the `summary`."""

    @abstractmethod
    def scores(self) -> tuple[pl.Expr, pl.Expr]:
        """Over a tally's rows: a total and a count, whose ratio rises with the figure."""

    @abstractmethod
    def per_game(self, counts: pl.DataFrame) -> pl.DataFrame:
        """What each game of a tally adds, the most telling first."""

    def _measure(self, scale: Scale) -> Measure:
        """Where the game is the unit, a tally's `group_id` is its key."""
        return Measure(self.title, scale, "player" if self.unit == "player" else "group", self.noun)

    def summary(self, table: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
        """A row for each figure."""
        return table

    def chart(self, figures: Sequence[Figure]) -> Chart:
        return bars(figures, self.axis, "~f")

    def alone(self, figure: Figure, table: pl.DataFrame) -> str:
        """What to say of a figure that is compared with none. `table` is its mode's rows."""
        return f"{self.lead} {figure.text} ({figure.basis})"


def _estimated(measure: Measure, counts: pl.DataFrame, by: Sequence[str], names: Sequence[str]) -> pl.DataFrame:
    """For each `by`: its value, low and high under these `names`, and `units`."""
    rows = [(*key, one.value, *one.bounds(0.95), one.units) for key, one in estimates_of(measure, counts, by).items()]
    schema = {**counts.select(by).schema, **dict.fromkeys(names, pl.Float64()), "units": pl.Int64()}
    return pl.DataFrame(rows, schema, orient="row")


@dataclass(frozen=True, kw_only=True)
class Ratio(Metric):
    """The last two of `rows.sums` are its `hits` and the `total` that they are out of."""

    @property
    def hits(self) -> str:
        return list(self.rows.sums)[-2]

    @property
    def total(self) -> str:
        return list(self.rows.sums)[-1]

    def scores(self) -> tuple[pl.Expr, pl.Expr]:
        return pl.col(self.hits), pl.col(self.total)

    def _counted(self, counts: pl.DataFrame, weight: pl.Expr | int = 1) -> pl.DataFrame:
        return counts.with_columns(total=pl.col(self.hits) * weight, count=pl.col(self.total) * weight)


@dataclass(frozen=True, kw_only=True)
class Share(Ratio):
    parts: tuple[str, ...] = ()
    """Sums that add up to the hits."""

    def table(self, counts: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
        """`steady_share` and its range count a very long game as one of 30 Rounds, or four times the median."""
        counts, names = counts.filter(pl.col(self.total) > 0), ("share", "low", "high")
        measure = self._measure("share")
        found = counts.group_by(by).agg(pl.sum(*self.rows.sums))
        found = found.join(_estimated(measure, self._counted(counts), by, names), on=by)
        if "round_id" not in self.rows.keys:
            return found
        swayed = counts.filter((pl.col("weight") < 1).any().over(by))
        steady = _estimated(measure, self._counted(swayed, pl.col("weight")), by, [f"steady_{one}" for one in names])
        found = found.join(steady.drop("units"), on=by, how="left")
        return found.with_columns(pl.col(f"steady_{name}").fill_null(pl.col(name)) for name in names)

    def figure(self, row: Row) -> Figure:
        share, low, high = (row.get(f"steady_{name}", row[name]) for name in ("share", "low", "high"))
        basis = f"{row[self.hits]:,} of {count(row[self.total], self.noun)}"
        if percent(share) != percent(row["share"]):
            basis += ", very long games counting less"
        parts = {part: row[part] for part in self.parts}
        return Figure("", share, percent(share), basis, low, high, row[self.total], parts=parts)

    def per_game(self, counts: pl.DataFrame) -> pl.DataFrame:
        games = counts.group_by("game_key").agg(pl.sum(self.hits, self.total)).filter(pl.col(self.total) > 0)
        return games.sort(self.hits, "game_key", descending=True)

    def chart(self, figures: Sequence[Figure]) -> Chart:
        return bars(figures, self.axis or f"Share of {self.noun}s")


@dataclass(frozen=True, kw_only=True)
class Mean(Ratio):
    scale: Scale = "number"
    shown: str = "{:.2f}"

    def table(self, counts: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
        measure = self._measure(self.scale)
        found = _estimated(measure, self._counted(counts), by, ("estimate", "low", "high"))
        sums = counts.group_by(by).agg(pl.sum(self.total, self.hits))
        columns = [*by, pl.col("estimate", "low", "high").round(6), self.total, "units", self.hits]
        return found.join(sums, on=by).select(columns)

    def figure(self, row: Row) -> Figure:
        value, size = row["estimate"], row[self.total]
        return Figure("", value, self.shown.format(value), count(size, self.noun), row["low"], row["high"], size)

    def per_game(self, counts: pl.DataFrame) -> pl.DataFrame:
        games = counts.group_by("game_key").agg(pl.sum(self.total), mean=pl.sum(self.hits) / pl.sum(self.total))
        return games.sort("mean", "game_key", descending=True)

    def chart(self, figures: Sequence[Figure]) -> Chart:
        return bars(figures, self.axis, "~f", (1, 5) if self.scale == "marks" else None)


@dataclass(frozen=True, kw_only=True)
class Length(Metric):
    """Observations that each have a length, and are counted by the sum `count`."""

    value: str
    """The one of `rows.within` that holds it."""
    shown: Callable[[float], str]

    def scores(self) -> tuple[pl.Expr, pl.Expr]:
        return pl.col(self.value).rank() * pl.col("count"), pl.col("count")

    def per_game(self, counts: pl.DataFrame) -> pl.DataFrame:
        longest = f"most_{self.value.removesuffix('s')}s"
        games = counts.group_by("game_key").agg(pl.max(self.value).alias(longest))
        return games.sort(longest, "game_key", descending=True)


@dataclass(frozen=True, kw_only=True)
class Median(Length):
    per: int = 1
    """What is drawn as 1."""

    def _column(self, share: int) -> str:
        return f"median_{self.value}" if share == 50 else f"{self.value}_{share}"

    def table(self, counts: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
        """The range is that of the groups' own medians."""
        each = counts[counts.select(pl.int_range(pl.len()).repeat_by("count").explode().drop_nulls()).to_series()]
        value, median = pl.col(self.value).cast(pl.Float64), self._column(50)
        quantiles = [value.quantile(share / 100, "linear").alias(self._column(share)) for share in _QUANTILES]
        groups = each.group_by(*by, "group_id").agg(value.median()).group_by(by).agg(medians=self.value)
        found = each.group_by(by).agg(pl.len().cast(pl.Int64).alias(f"{self.noun.lower()}s"), *quantiles)
        found = found.join(groups, on=by).with_columns(units=pl.col("medians").list.len().cast(pl.Int64))
        ranges = [median_interval(medians) for medians in found["medians"].to_list()]
        found = found.drop("medians").hstack(pl.DataFrame(ranges, {"low": float, "high": float}, orient="row"))
        found = found.with_columns(pl.min_horizontal("low", median), pl.max_horizontal("high", median))
        return found.with_columns(pl.col(pl.Float64).round(3))

    def figure(self, row: Row) -> Figure:
        median, size = row[self._column(50)], row[f"{self.noun.lower()}s"]
        low, high, *middle = (row[name] / self.per for name in ("low", "high", self._column(25), self._column(75)))
        text, basis = self.shown(median), count(size, self.noun)
        return Figure("", median / self.per, text, basis, low, high, size, middle=(middle[0], middle[1]))


@dataclass(frozen=True, kw_only=True)
class Survival(Length):
    """`rows.sums` has `events` too: those of the `count` that were not cut short."""

    names: Mapping[str, str]
    """The table's names for `share`, `events` and `censored`."""
    verb: str
    when: str
    """Reads a time out, as "by Round {:g}"."""
    y_axis: str
    noun_in: Callable[[str], str] | None = None
    """The noun, if it depends on the mode."""
    every_step: bool = False
    """Whether the table has a row for each whole number, even where nothing happened."""

    def scores(self) -> tuple[pl.Expr, pl.Expr]:
        """Ranks that allow for censoring (Peto and Peto, 1972): what was cut short ranks amid all that went on."""
        time, many, events = pl.col(self.value), pl.col("count").cast(float), pl.col("events").cast(float)
        first, after = (time.sort().search_sorted(time, side) for side in ("left", "right"))
        at_risk = many.sort_by(time).cum_sum(reverse=True).gather(first)
        going = (-(events / at_risk).sort_by(time).cum_sum().gather(after - 1)).exp()
        return many - going * (many + events) / 2, many

    def table(self, counts: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
        counts, time = counts.with_columns(censored=pl.col("count") - pl.col("events")), self.value
        curves = kaplan_meier(counts, by, time, "person" if self.unit == "player" else "group_id")
        if self.every_step:
            steps = pl.int_range(1, pl.col(time).max().fill_null(0) + 1, dtype=pl.Int32).alias(time)
            curves = curves.group_by(by).agg(steps).explode(time).join(curves, on=[*by, time], how="left")
            curves = curves.sort(*by, time).with_columns(
                pl.col("share", "low", "high").forward_fill().over(by).fill_null(0),
                pl.col("at_risk", "units").backward_fill().over(by),
                pl.col("events", "censored").fill_null(0),
            )
        columns = [*by, time, "share", "low", "high", "at_risk", "events", "censored", "units"]
        return curves.sort(*by, time).select(columns).rename(self.names)

    def summary(self, table: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
        """When each curve, and each edge of its band, reaches a half."""

        def half(column: str) -> pl.Expr:
            return pl.col(self.value).filter(pl.col(column) >= 0.5 - _NEARLY).min().cast(float).fill_null(math.inf)

        found = {"median": half(self.names["share"]), "soonest": half("high"), "latest": half("low")}
        return table.group_by(by, maintain_order=True).agg(pl.all().last(), size=pl.max("at_risk"), **found)

    def figure(self, row: Row) -> Figure:
        median, basis = row["median"], count(row["size"], self._noun(row["mode"]))
        text = self.shown(median) if math.isfinite(median) else f"over {self.shown(row[self.value])}"
        return Figure("", median, text, basis, row["soonest"], row["latest"], row["size"])

    def _noun(self, mode: str) -> str:
        return self.noun_in(mode) if self.noun_in else self.noun

    def alone(self, figure: Figure, table: pl.DataFrame) -> str:
        """When half have got there, and when about three in four have."""
        steps, did = (
            table.select(self.value, share=self.names["share"]),
            f"of {self._noun(table['mode'][0])}s {self.verb}",
        )
        later = steps.filter(pl.col(self.value) > figure.value).sort((pl.col("share") - 0.75).abs(), self.value)
        if figure.size < MIN_UNITS or later.is_empty():
            time, share = steps.row(-1)
            return f"{percent(share)} {did} {self.when.format(time)} ({figure.basis})"
        time, share = later.row(0)
        half, most = self.when.format(figure.value), self.when.format(time)
        return f"half {did} {half}, and {percent(share)} {most} ({figure.basis})"

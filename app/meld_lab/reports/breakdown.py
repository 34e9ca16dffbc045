"""A measure, split by up to two things: its table, its finding, its chart and the games behind each bar."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from meld_engine.errors import MeldError
from meld_engine.variant import Variant
from meld_lab.reports.charts.curves import curve_chart
from meld_lab.reports.findings import BEYOND_CHANCE, Figure, by_evidence, comparison, ranking, so_far
from meld_lab.reports.kinds import Length, Metric, Ratio, Row, Survival
from meld_lab.reports.report import Cell, Chart, Report, in_cell, leading
from meld_lab.reports.splits import Split, ordered
from meld_lab.reports.style import PALETTE, mode_title, places_of
from meld_lab.stats.estimators import MIN_UNITS
from meld_lab.stats.permutation import paired_gap, standing_out
from meld_lab.store.reader import Reader
from meld_lab.store.tally import starter, tally

MOST_SPLITS = 2
_FEWEST_GAMES = 3
"""However many played them, fewer are too few to compare: a game's players share its luck."""
_ROWS_DRAWN = 24
_CURVES_DRAWN = 6
"""With more parts than this, each one's median is drawn in place of its curve."""
_WEIGHTS = "A game of over 30 Rounds, and over four times its mode's median, counts as if it were only that long."
_PAIRED = "Whether the gap is clear is judged within each player, so it can be clear where the ranges overlap."
_RANKS = (
    "Somebody always comes top. To see how often chance alone would give such a gap, the results are shuffled 200 "
    "times, within each game where they differ. An upright tick is what chance would give a row, and ▲ "
    "marks a row that is further from it than any row is in 95% of them."
)


def can_split(metric: Metric, split: Split) -> bool:
    """What is counted once a game, or over several Rounds, is in no one Round and follows none."""
    of_one_round = "round_id" in metric.rows.keys and "round" not in metric.rows.within
    return of_one_round or split.name not in ("round", "previous")


@dataclass(frozen=True)
class Breakdown:
    metric: Metric
    splits: tuple[Split, ...] = ()

    def __post_init__(self) -> None:
        if len(self.splits) > MOST_SPLITS or len(set(self.columns)) < len(self.splits):
            raise MeldError(f"{self.metric.name} can be split by one thing, or by two different things.")
        for split in self.splits:
            if not can_split(self.metric, split):
                raise MeldError(
                    f"{self.metric.name} is not counted Round by Round, so it cannot be split -by-{split.name}. "
                    "Split it by something else, or use turn-matches."
                )

    @property
    def name(self) -> str:
        return "-by-".join([self.metric.name, *(split.name for split in self.splits)])

    @property
    def columns(self) -> list[str]:
        return [split.column for split in self.splits]

    @property
    def keys(self) -> list[str]:
        """The columns that tell its figures apart."""
        value = self.metric.value if isinstance(self.metric, Length) else None
        return ["mode", *self.columns, *(name for name in self.metric.rows.within if name != value)]

    @property
    def unit(self) -> str:
        """One player is one unit, so their ranges go by their games."""
        return "game" if "player" in self.columns else self.metric.unit

    @property
    def ranks(self) -> str:
        return self.splits[0].ranks if len(self.splits) == 1 else ""

    @property
    def paired(self) -> bool:
        """Whether each player is compared with themselves, which takes out how much players differ."""
        return self.columns == ["previous"] and self.unit == "player"

    @property
    def starter(self) -> str:
        return starter(self.metric.name, self.columns)

    def report(self, **changes: Any) -> Report:
        metric, labels = self.metric, " and ".join(split.label for split in self.splits)
        method = (
            f"{metric.explanation}\n\nA thin line or a band is the 95% range, with each {self.unit} as one unit. With "
            f"fewer than {MIN_UNITS} {self.unit}s a figure is provisional."
        )
        weighted = isinstance(metric, Ratio) and "round_id" in metric.rows.keys
        report = Report(
            self.name,
            f"{metric.title}, by {labels}" if labels else metric.title,
            " ".join([method, *[_WEIGHTS] * weighted, *[_RANKS] * bool(self.ranks), *[_PAIRED] * self.paired]),
            self.data,
            self.chart,
            f"None of the chosen games has both this measure and a value for {labels}." if labels else metric.empty,
            self.finding,
            self.games,
            one_mode=bool(labels or not metric.across_modes),
            draws_every_mode=not (self.splits or "chart" in changes),
            panel=(metric.panel, metric.panels) if metric.panel else None,
            compares=tuple(self.columns),
        )
        return replace(report, **changes)

    def _counts(self, reader: Reader, by_game: bool) -> pl.DataFrame:
        groupings = [split.grouping for split in self.splits]
        counts = tally(reader, self.metric.rows, groupings, by_game, by_person=self.unit == "player")
        if any(each.level == "round" for each in groupings):  # Then a long game adds no more to a row than any other.
            counts = counts.with_columns(weight=1.0)
        return counts.with_columns(group_id="game_key", person="game_key") if self.unit == "game" else counts

    def data(self, reader: Reader) -> pl.DataFrame:
        apart = self.metric.across_modes or any(split.grouping.level in ("game", "round") for split in self.splits)
        counts_games = self.unit == "player" and apart
        counts = self._counts(reader, by_game=bool(self.ranks) or self.unit == "game" or counts_games)
        table, units = self.metric.table(counts, self.keys), f"{self.unit}s"
        table = table.drop("units") if units in table else table.rename({"units": units})
        if counts_games:
            games = counts.group_by(self.keys).agg(games=pl.col("game_key").n_unique().cast(pl.Int64))
            table = table.join(games, on=self.keys, maintain_order="left")
        if self.ranks or self.paired:
            table = table.join(self._chances(counts), on=self.keys, how="left", maintain_order="left")
        table = ordered(table.with_row_index(), *self.keys[1:], "index").drop("index")
        return table.select(pl.col("^question$"), pl.exclude("question"))  # The first column of `ratings`.

    def _chances(self, counts: pl.DataFrame) -> pl.DataFrame:
        """For each row: how often chance would set any row so far apart and, for a ratio, what it would give."""
        (column,), (total, count) = self.columns, self.metric.scores()
        block, test = ("person", paired_gap) if self.paired else ("game_key", standing_out)
        counts = counts.filter(pl.col(column) != self.splits[0].aside) if self.paired else counts
        others = [name for name in self.keys if name != column]
        found = [counts.select(self.keys).clear().with_columns(expected=0.0, chance=0.0)]
        for part in counts.partition_by(others):
            cells = part.select(label=column, block=block, total=total, count=count).group_by("label", "block").sum()
            chances = test(cells.filter(pl.col("count") > 0)).rename({"label": column})
            found.append(part.select(others).head(1).join(chances, how="cross").select(found[0].columns))
        return pl.concat(found).drop([] if isinstance(self.metric, Ratio) and self.ranks else ["expected"])

    def games(self, reader: Reader, cell: Cell) -> pl.DataFrame:
        """A curve's step has the games that had still not got there."""
        counts, exact = self._counts(reader, by_game=True), dict(cell)
        if isinstance(self.metric, Survival) and (time := exact.pop(self.metric.value, None)):
            counts = counts.filter(pl.col(self.metric.value) >= float(time))
        return self.metric.per_game(in_cell(counts, exact))

    def figures(self, table: pl.DataFrame) -> list[Figure]:
        summary = self.metric.summary(table, self.keys)
        cells = summary.select(pl.col(self.keys).cast(pl.String)).to_dicts()
        return [self._figure(row, cell) for row, cell in zip(summary.iter_rows(named=True), cells, strict=True)]

    def relabelled(self, table: pl.DataFrame, label: Callable[[Cell], str]) -> list[Figure]:
        """The first mode's figures, for a report whose rows differ by `within`."""
        return [each._replace(label=label(each.cell or {})) for each in self.figures(leading(table))]

    def _figure(self, row: Row, cell: Cell) -> Figure:
        title, chance = mode_title(row["mode"]), row.get("chance")
        unit = "game" if row.get("games", _FEWEST_GAMES) < _FEWEST_GAMES and self.unit == "player" else self.unit
        return self.metric.figure(row)._replace(
            label=" · ".join(split.shown(row[split.column]) for split in self.splits) or title,
            phrase=" ".join(split.within_sentence(row[split.column]) for split in self.splits) or f"in {title}",
            units=row[f"{unit}s"],
            unit=unit,
            cell=cell,
            colour=str(row[self.columns[-1]]) if len(self.splits) > 1 else "",
            expected=row.get("expected"),
            chance=chance,
            mark="Stands out" if self.ranks and chance is not None and chance <= BEYOND_CHANCE else "",
        )

    def _led(self, table: pl.DataFrame) -> pl.DataFrame:
        """The rows of the first of the measure's panels that the table has."""
        if not (panel := self.metric.panel):
            return table
        return table.filter(pl.col(panel) == next(each for each in self.metric.panels if each in table[panel]))

    def finding(self, table: pl.DataFrame) -> str:
        metric = self.metric
        if self.splits or not metric.across_modes:
            table = self._beside_its_base(table)
        table = self._led(table)
        panel = metric.panels[table[metric.panel][0]].lower() if metric.panel else ""
        kept = table.filter(True, *(pl.col(one.column) != one.aside for one in self.splits if one.aside))
        figures, lead = self.figures(kept if kept.height else table), metric.lead.format(panel)
        first, mode = figures[0], f"In {mode_title(table['mode'][0])},"
        if len(figures) == 1 and self.splits:
            return _sentence(mode, lead, f"{first.said}, and there is nothing to compare that with yet.")
        if len(figures) == 1:
            return _sentence(mode, metric.alone(first, table).format(panel) + so_far(first.units, first.unit))
        if self.ranks and first.chance is not None:
            return _sentence(mode, lead, ranking(figures, self.ranks))
        return _sentence(mode if self.splits else "", lead, comparison(figures))

    def _beside_its_base(self, table: pl.DataFrame) -> pl.DataFrame:
        """The first mode's rows. Unsplit, a proposal comes with the game that it varies, since that is the question."""
        variant = Variant.named(table["mode"][0])
        alike = {variant} if self.splits else {variant, variant.without_proposals}
        modes = [each for each in table["mode"].unique() if Variant.named(each) in alike]
        return table.filter(pl.col("mode").is_in(modes))

    def chart(self, table: pl.DataFrame) -> Chart:
        """Of every mode or, if it is split, of the first."""
        metric = self.metric
        shown = self._led(leading(table) if self.splits else table)
        figures = self.figures(shown if self.splits or isinstance(metric, Survival) else ordered(shown))
        if isinstance(metric, Survival) and len(figures) <= (_CURVES_DRAWN if self.splits else len(PALETTE)):
            chart = self._curves(metric, shown, figures)
        else:
            chart = metric.chart(drawn := self._drawn(figures))
            if len(drawn) < len(figures):
                which = "The two ends" if self.ranks else "Those with most data"
                return chart.properties(title=f"{which}: {len(drawn)} of {len(figures):,}. The CSV has all.")
        return chart

    def _drawn(self, figures: list[Figure]) -> list[Figure]:
        if not self.ranks:
            fullest = sorted(figures, key=lambda each: -each.size)[:_ROWS_DRAWN]
            return [each for each in figures if each in fullest]
        if self.columns == ["seat"]:
            return figures
        enough = [each for each in figures if each.size >= MIN_UNITS or each.mark]
        ranked = sorted(enough if len(figures) > _ROWS_DRAWN and enough else figures, key=by_evidence(figures))[::-1]
        ends = range(_ROWS_DRAWN // 2, len(ranked) - _ROWS_DRAWN // 2)
        return [each for place, each in enumerate(ranked) if place not in ends or each.mark]

    def _curves(self, metric: Survival, table: pl.DataFrame, figures: Sequence[Figure]) -> Chart:
        curves = table.select(self.keys).unique(maintain_order=True)
        curves = curves.hstack(
            pl.DataFrame([(each.label, each.basis) for each in figures], ["label", "basis"], orient="row")
        )
        drawn = table.join(curves, on=self.keys, maintain_order="left").with_columns(
            curve=pl.format("{} ({})", "label", "basis"),
            time=pl.col(metric.value).cast(float),
            share=metric.names["share"],
            cell=pl.struct(pl.col(*self.keys, metric.value).cast(pl.String)).struct.json_encode(),
            about=pl.format("{}: still going at {} {}", "label", metric.value, pl.lit(metric.axis.lower())),
        )
        places = range(len(figures)) if self.splits else places_of(table["mode"].unique(maintain_order=True).to_list())
        return curve_chart(drawn, places, metric.axis, metric.y_axis)


def _sentence(*parts: str) -> str:
    said = " ".join(part.strip() for part in parts if part.strip())
    return said[0].upper() + said[1:]

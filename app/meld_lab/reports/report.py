"""A report: one table, with its finding and its chart. Pages, `meld report` and the notebook all show the same ones."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import polars as pl

from meld_engine.variant import Variant
from meld_lab.reports import alt
from meld_lab.store.reader import Reader

Chart: TypeAlias = "alt.Chart | alt.LayerChart | alt.FacetChart | alt.VConcatChart | alt.HConcatChart"
Cell: TypeAlias = Mapping[str, str]
"""A bar, point or step of a chart: the values of the columns that pick it out, as text."""
Games: TypeAlias = Callable[[Reader, Cell], pl.DataFrame]


class ReportChoice(NamedTuple):
    """A list above a report. Its `data` gets what is picked as the argument `name`, which needs a default."""

    name: str
    label: str
    options: Callable[[Reader], Sequence[Any]]


@dataclass(frozen=True)
class Report:
    name: str
    title: str
    explanation: str
    """How the metric is defined. Pages keep it behind a fold."""
    data: Callable[..., pl.DataFrame]
    """From a `Reader`."""
    chart: Callable[[pl.DataFrame], Chart] | None = None
    """Without one, the table itself is shown."""
    empty: str = "None of the chosen games says anything about this yet."
    """What to do next when the table has no rows."""
    finding: Callable[[pl.DataFrame], str] | None = None
    """What the table shows, in a plain sentence above the chart. Every chart has one. It is given at least one row."""
    games: Games | None = None
    """The games behind a cell, the most telling first: `game_key`, and what each adds to it."""
    choice: ReportChoice | None = None
    one_mode: bool = False
    """Whether its finding is about one mode: the table's first, once that has been `arranged`."""
    proposals_first: bool = False
    draws_every_mode: bool = False
    """Whether its chart has the other modes even so."""
    panel: tuple[str, Mapping[str, str]] | None = None
    """A column of which one value is shown at a time, and those values' names."""
    compares: tuple[str, ...] = ()
    """Columns whose values it compares within a mode."""
    pools_rules: bool = False
    """Whether it cannot keep games with a house rule apart, and so leaves them out unless asked not to."""

    def arranged(self, reader: Reader, **chosen: object) -> pl.DataFrame:
        """Its data, with the mode with most games first, of those that have anything to compare."""
        frame = self.data(reader, **chosen)
        if not self.one_mode or frame.is_empty():
            return frame
        played: dict[str, int] = dict(reader.frame("reports/modes").rows())
        parts = frame.select("mode", *self.compares).unique()["mode"].value_counts()

        def rank(mode: str, values: int) -> tuple[object, ...]:
            base = Variant.named(mode).mode
            of_base = sum(games for other, games in played.items() if Variant.named(other).mode == base)
            is_asked = self.proposals_first and Variant.named(mode).proposal
            return values < 2, not is_asked, -(of_base if self.compares else 0), -played.get(mode, 0), mode

        modes = [mode for mode, _ in sorted(parts.rows(), key=lambda row: rank(*row))]
        return frame.sort(pl.col("mode").cast(pl.Enum(modes)), maintain_order=True)


def vega_lite(chart: Chart) -> dict[str, Any]:
    """Its specification, with its rows. A very long game has more than the 5,000 that Altair would allow."""
    alt.data_transformers.disable_max_rows()
    return chart.to_dict(validate=False)


def leading(frame: pl.DataFrame) -> pl.DataFrame:
    """The rows of the first mode."""
    return frame.filter(mode=frame["mode"][0])


def in_cell(frame: pl.DataFrame, cell: Cell) -> pl.DataFrame:
    return frame.filter(True, *(pl.col(name).cast(pl.String) == value for name, value in cell.items()))


def of_written_rules(*reports: Report) -> tuple[Report, ...]:
    """The reports, without games that have a house rule, unless those are to be pooled."""

    def data(whole: Callable[..., pl.DataFrame], reader: Reader, *cell: Cell) -> pl.DataFrame:
        with written_rules(reader) as own:
            return whole(own, *cell)

    return tuple(
        replace(each, pools_rules=True, data=partial(data, each.data), games=each.games and partial(data, each.games))
        for each in reports
    )


def written_rules(reader: Reader) -> AbstractContextManager[Reader]:
    return reader.refiltered(house_rules="left_out") if reader.filters.house_rules == "apart" else nullcontext(reader)


def from_sql(name: str, **filters: Any) -> Callable[..., pl.DataFrame]:
    """A report's `data` that is the result of sql/NAME.sql, with these filters in place of the designer's."""

    def data(reader: Reader, **parameters: object) -> pl.DataFrame:
        same = replace(reader.filters, **filters) == reader.filters
        with nullcontext(reader) if same else reader.refiltered(**filters) as own:
            return own.frame(name, **parameters)

    return data


def traced(name: str, parameters: Mapping[str, object] | None = None, **filters: Any) -> dict[str, Any]:
    """A report's `data` and `games`, from sql/NAME.sql. With `$traced`, that lists each row's games in `game_keys`."""
    read = partial(from_sql(name, **filters), **parameters or {})

    def games(reader: Reader, cell: Cell) -> pl.DataFrame:
        keys = in_cell(read(reader, traced=True), cell).select(game_key="game_keys")
        return keys.explode("game_key").drop_nulls().unique().sort("game_key", descending=True)

    return {"data": lambda reader: read(reader, traced=False).drop("game_keys"), "games": games}


def games_behind(reader: Reader, games: pl.DataFrame) -> pl.DataFrame:
    """A result of `Report.games`, with what tells each game apart in place of its key."""
    with reader.among(games["game_key"].to_list()) as own:
        known = own.frame("reports/behind")
    listed = games.join(known, on="game_key", maintain_order="left")
    columns = ["game_id", *games.columns[1:], "label", "evening", "mode", "players"]
    return listed.select(name for name in columns if listed[name].count() or name == "game_id")

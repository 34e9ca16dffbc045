"""A report: one table and its chart. Pages, `meld report` and the notebook all show the same ones."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import polars as pl

from meld_lab.reports import alt
from meld_lab.reports.comparing import Split
from meld_lab.store.reader import Reader

Chart: TypeAlias = "alt.Chart | alt.LayerChart | alt.FacetChart | alt.VConcatChart | alt.HConcatChart"


class ReportChoice(NamedTuple):
    """A list above a report. Its `data` gets what is picked as the argument `name`, which needs a default."""

    name: str
    label: str
    options: Callable[[Reader], Sequence[Any]]
    width: int = 200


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
    summary: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    """A short table under the chart, for counts that the chart has no room for."""
    finding: Callable[[pl.DataFrame], str] | None = None
    """What the table shows, in a plain sentence above the chart. Every chart has one. It is given at least one row."""
    choice: ReportChoice | None = None
    splits: bool = False
    """Whether `data` takes a `split`, so that the report has a Compare by."""
    pools_rules: bool = False
    """Whether it cannot keep games with a house rule apart, and so leaves them out unless asked not to."""
    page: str = ""
    tab: str = ""

    def by(self, split: Split) -> "Report":
        if not (self.splits and split.column):
            return self
        empty = self.empty
        if split.setting:
            empty = (
                f"“{split.label}” has an effect in none of the games that this chart counts. Compare by something else."
            )
        elif split.column == "preset":
            empty = "None of the games that this chart counts was played from a preset. Compare by something else."
        name, title = self.name + split.suffix, self.title + split.title
        return replace(self, name=name, title=title, data=partial(self.data, split=split), empty=empty)


def on_page(page: str, tab: str, *reports: Report, pools_rules: bool = False) -> tuple[Report, ...]:
    """The reports, placed in this tab of pages/PAGE.py. Every audit pools rules."""
    placed = [replace(report, page=page, tab=tab) for report in reports]
    if pools_rules or page == "audits":
        return tuple(replace(each, pools_rules=True, data=partial(_of_written_rules, each.data)) for each in placed)
    return tuple(placed)


def written_rules(reader: Reader) -> AbstractContextManager[Reader]:
    """The reader without games that have a house rule, unless they are to be pooled."""
    return reader.refiltered(house_rules="left_out") if reader.filters.house_rules == "apart" else nullcontext(reader)


def _of_written_rules(data: Callable[..., pl.DataFrame], reader: Reader, **chosen: object) -> pl.DataFrame:
    with written_rules(reader) as own:
        return data(own, **chosen)


def from_sql(name: str, **filters: Any) -> Callable[..., pl.DataFrame]:
    """A report's `data` that is the result of sql/NAME.sql, with these filters in place of the designer's."""

    def data(reader: Reader, **parameters: object) -> pl.DataFrame:
        same = replace(reader.filters, **filters) == reader.filters
        with nullcontext(reader) if same else reader.refiltered(**filters) as own:
            return own.frame(name, **parameters)

    return data

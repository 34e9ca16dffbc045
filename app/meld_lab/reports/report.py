"""A report: one table and its chart. Pages, `meld report` and the notebook all show the same ones."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import altair as alt
import polars as pl

from meld_lab.reports.comparing import Split
from meld_lab.store.reader import Reader

Chart: TypeAlias = alt.Chart | alt.LayerChart | alt.FacetChart | alt.VConcatChart | alt.HConcatChart


class Choice(NamedTuple):
    """A list above a report. Its `data` gets what is picked as the argument `name`, which needs a default."""

    name: str
    label: str
    options: Callable[[Reader], Sequence[Any]]


@dataclass(frozen=True)
class Report:
    name: str
    title: str
    explanation: str
    """How the metric is defined and how to read it."""
    data: Callable[..., pl.DataFrame]
    """From a `Reader`."""
    chart: Callable[[pl.DataFrame], Chart] | None = None
    """Without one, the table itself is shown."""
    empty: str = "None of the chosen games says anything about this yet."
    """What to do next when the table has no rows."""
    summary: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    """A short table under the chart, for counts that the chart has no room for."""
    finding: Callable[[pl.DataFrame], str] | None = None
    """What the table shows, in a plain sentence above the chart."""
    choice: Choice | None = None
    splits: bool = False
    """Whether `data` takes a `split`, so that the report can be compared by room size or venue."""
    page: str = ""
    tab: str = ""

    def by(self, split: Split) -> "Report":
        if not (self.splits and split.column):
            return self
        data = partial(self.data, split=split)
        return replace(self, name=self.name + split.suffix, title=self.title + split.title, data=data)


def on_page(page: str, tab: str, *reports: Report) -> tuple[Report, ...]:
    """The reports, placed in this tab of pages/PAGE.py."""
    return tuple(replace(report, page=page, tab=tab) for report in reports)


def from_sql(name: str, **filters: Any) -> Callable[..., pl.DataFrame]:
    """A report's `data` that is the result of sql/NAME.sql, with these filters in place of the designer's."""

    def data(reader: Reader, **parameters: object) -> pl.DataFrame:
        same = replace(reader.filters, **filters) == reader.filters
        with nullcontext(reader) if same else reader.refiltered(**filters) as own:
            return own.frame(name, **parameters)

    return data

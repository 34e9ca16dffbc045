"""A report: one question, its table and its chart. Pages, `meld report` and the notebook all show the same ones."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import polars as pl

from meld_lab.store.reader import Reader

if TYPE_CHECKING:
    import altair as alt

Chart: TypeAlias = "alt.Chart | alt.LayerChart | alt.FacetChart | alt.VConcatChart | alt.HConcatChart"


@dataclass(frozen=True)
class Report:
    name: str
    title: str
    explanation: str
    """How the metric is defined and how to read it, shown beside the chart."""
    data: Callable[[Reader], pl.DataFrame]
    chart: Callable[[pl.DataFrame], Chart] | None = None
    """Without one, the table itself is shown."""
    empty: str = "None of the chosen games says anything about this yet."
    """What to do next when the table has no rows."""
    summary: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    """A short table under the chart, for counts that the chart has no room for."""

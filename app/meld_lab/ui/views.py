"""The part of a report that a page shows, and its chart. Both are kept until the data changes."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import polars as pl
import pyarrow as pa

from meld_lab import catalogue
from meld_lab.reports.picking import filters_in_words
from meld_lab.reports.report import Report, vega_lite
from meld_lab.reports.style import mode_title
from meld_lab.store.reader import Reader

Pick = Callable[[str, str, Mapping[str, str], int], str]
"""From a list's label, name, options and width, to the option that is picked."""


class ReportView(NamedTuple):
    frame: pl.DataFrame
    whole_table: pl.DataFrame
    about: list[str]
    """What is picked, and the filters, in words."""


def data_of(reader: Reader, report: Report, **chosen: object) -> pl.DataFrame:
    key = report.name, report.title, chosen
    return reader.cached(key, lambda: report.arranged(reader, **chosen))


def has_data(reader: Reader, names: Sequence[str]) -> bool:
    """Whether any of these reports has anything to show."""
    return any(data_of(reader, catalogue.report_named(name)).height for name in names)


def view_of(
    reader: Reader, report: Report, pick: Pick = lambda label, name, options, _: next(iter(options))
) -> ReportView:
    picked = {}
    if (choice := report.choice) and (
        options := reader.cached((report.name, "options"), partial(choice.options, reader))
    ):
        named = {str(each): each for each in options}
        picked[choice.name] = named[pick(choice.label, choice.name, {each: each for each in named}, 360)]
    frame = whole_table = data_of(reader, report, **picked)
    if report.one_mode and frame.height:
        modes = {mode: mode_title(mode) for mode in frame["mode"].unique(maintain_order=True)}
        mode = pick("Mode shown", "show", modes, 220) if len(modes) > 1 else frame["mode"][0]
        frame = frame.sort(pl.col("mode") != mode, maintain_order=True)
    if report.panel and frame.height:
        column, names = report.panel
        present = (frame.filter(mode=frame["mode"][0]) if report.one_mode else frame)[column]
        panels = {each: name for each, name in names.items() if each in present}
        panel = pick(column.capitalize(), column, panels, 180) if len(panels) > 1 else present[0]
        frame = frame.filter(pl.col(column) == panel)
    about = [*map(str, picked.values()), *reader.cached("filters", lambda: filters_in_words(reader))]
    return ReportView(frame, whole_table, about)


def chart_spec(report: Report, frame: pl.DataFrame, about: Sequence[str], reader: Reader | None) -> dict[str, Any]:
    """As Vega-Lite, and the caller's own. Altair takes longer to build it than a page takes for all else."""

    def built() -> tuple[str, dict[str, pa.Table]]:
        assert report.chart
        spec = vega_lite(report.chart(frame))
        del spec["config"]  # Altair's default size.
        tables = {name: pa.Table.from_pylist(rows) for name, rows in spec.pop("datasets").items()}
        return json.dumps(spec), tables

    key = "chart", report.name, report.title, about, frame.row(0)  # The first row tells the mode and the panel.
    text, tables = reader.cached(key, built) if reader else built()
    return dict(json.loads(text), datasets=tables)

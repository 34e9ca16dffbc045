"""Shows reports on a page: chart, explanation and download."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import Any, TypeVar, cast

import altair as alt
import polars as pl
import streamlit as st

from meld_lab.catalogue import report_named
from meld_lab.reports.comparing import SPLITS, titled
from meld_lab.reports.report import Chart, Report
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui.context import store
from meld_lab.ui.empty import explain_no_games, mark_games
from meld_lab.ui.filters import sidebar_filters

T = TypeVar("T")
# Altair takes these from sys.modules, even while another thread is half-way through importing them. This waits.
for _module in ("pandas", "pyarrow"):
    import_module(_module)


@contextmanager
def analysis_page(title: str, **settled: bool) -> Iterator[Reader]:
    """A page's heading and filters, and a reader of the games that they pick. Stops the page if there are none.

    `settled` is passed on to `sidebar_filters`.
    """
    st.header(title, anchor=False)
    filters = sidebar_filters(**settled)
    with st.spinner("Reading the games. After an upgrade, all of them are read once more."):
        reader = Reader.of(store(), filters)
    with reader:
        if not reader.count():
            explain_no_games(reader)
            st.stop()
        mark_games(reader.filters, marked="proposals" not in settled)
        yield reader


def require_games(reader: Reader, condition: str, what: str) -> None:
    """Stop the page, saying what to do next, unless a picked game meets this SQL condition."""
    if reader.query(f"SELECT 1 FROM picked WHERE {condition} LIMIT 1").is_empty():
        explain_no_games(reader, what, condition)
        st.stop()


def cached(reader: Reader, key: object, compute: Callable[[], T]) -> T:
    """`compute()`, kept until the database or the filters change. `key` names it. Do not alter the result."""
    if reader.revision is None:
        return compute()
    return cast(T, _kept(reader.revision, reader.filters, repr(key), compute))


@st.cache_resource(max_entries=64, show_spinner=False)
def _kept(revision: int, filters: Filters, key: str, _compute: Callable[[], object]) -> object:
    return _compute()


def open_tab(labels: Sequence[str]) -> str:
    """Draw tabs and return the open one's label, so that only its reports are computed. It lives in the URL."""
    st.tabs(labels, key="view", bind="query-params")
    return str(st.session_state["view"])


def chosen_split() -> str:
    """Ask how to split the reports, and return the ending of their names. It lives in the URL."""
    suffixes = {split.label: split.suffix for split in SPLITS}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text("Compare by")
        label = st.radio(
            "Compare by", list(suffixes), horizontal=True, label_visibility="collapsed", key="by", bind="query-params"
        )
    return suffixes[label]


def show_report(reader: Reader, name: str, data: Callable[[], pl.DataFrame] | None = None) -> None:
    """`data`, if given, stands in for the report's own."""
    report = report_named(name)
    frame = data() if data else cached(reader, name, lambda: report.data(reader))
    chart = report.chart(frame) if report.chart and frame.height else None
    summary = report.summary(frame) if report.summary and frame.height else None
    show_chart(
        name,
        report.title,
        report.explanation,
        frame,
        chart,
        empty=report.empty,
        simulated=bool(reader.filters.simulated),
    )
    if summary is not None:
        show_table(summary)


def show_chart(
    name: str,
    title: str,
    explanation: str,
    frame: pl.DataFrame,
    chart: "Chart | None" = None,
    *,
    empty: str = Report.empty,
    simulated: bool = False,
) -> None:
    """A chart, or without one the table, beside its explanation and the download of `frame` as NAME.csv."""
    st.subheader(title + " (simulated)" * simulated, anchor=False)
    if frame.is_empty():
        st.info(empty)
        return
    picture, words = st.columns([5, 2], gap="medium")
    with picture:
        if chart is None:
            show_table(frame)
        else:
            with st.container(key=f"panels-{name}") if isinstance(chart, alt.FacetChart) else nullcontext():
                st.altair_chart(chart, width="stretch", alt=title)
    with words:
        st.caption(explanation)
        download(name + "-simulated" * simulated, frame)


def show_table(frame: pl.DataFrame) -> None:
    """A frame with plain headings, shares as percentages, and a link for each `game_id`."""
    columns: dict[str, Any] = {}
    for name, kind in frame.schema.items():
        heading = name[0].upper() + name[1:].replace("_", " ")
        if name == "game_id":
            columns[name] = st.column_config.LinkColumn("Game", display_text="Open")
        elif kind == pl.Date:
            columns[name] = st.column_config.DateColumn(heading, format="YYYY-MM-DD")
        elif kind.is_numeric():
            columns[name] = st.column_config.NumberColumn(heading, format="percent" if "share" in name else "localized")
        else:
            columns[name] = heading
    shown = titled(frame).with_columns(("games?game=" + pl.col("^game_id$")).name.keep())
    st.dataframe(shown, hide_index=True, column_config=columns, placeholder="")


def download(name: str, frame: pl.DataFrame, label: str = "Download CSV") -> None:
    """A button that saves `frame` as NAME.csv. The file is written only once it is pressed."""

    def content() -> bytes:
        from meld_lab.exchange.spreadsheet import csv_bytes

        return csv_bytes(frame)

    st.download_button(
        label, content, f"{name}.csv", "text/csv", key=f"download-{name}", on_click="ignore", icon=":material/download:"
    )

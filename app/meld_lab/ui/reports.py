"""Shows reports on a page: chart, explanation and download."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

import polars as pl
import streamlit as st

from meld_lab.analysis.catalogue import report_named
from meld_lab.analysis.report import Chart
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui.context import store
from meld_lab.ui.filters import sidebar_filters

T = TypeVar("T")


@contextmanager
def analysis_page(title: str) -> Iterator[Reader]:
    """A page's heading and filters, and a reader of the games that they pick. Stops the page if there are none."""
    st.header(title)
    with Reader.of(store(), sidebar_filters()) as reader:
        if not reader.count():
            st.info("No games match. Play one on the Play page, import some on the Data page, or clear the filters.")
            st.stop()
        if reader.filters.simulated:
            st.warning("These games are simulated.")
        yield reader


def cached(reader: Reader, key: object, compute: Callable[[], T]) -> T:
    """`compute()`, kept until the database or the filters change. `key` names it. Do not alter the result."""
    return cast(T, _kept(store().revision, reader.filters, repr(key), compute))


@st.cache_resource(max_entries=64, show_spinner=False)
def _kept(revision: int, filters: Filters, key: str, _compute: Callable[[], object]) -> object:
    return _compute()


def show_report(reader: Reader, name: str) -> None:
    report = report_named(name)
    frame = cached(reader, name, lambda: report.data(reader))
    chart = report.chart(frame) if report.chart and frame.height else None
    show_chart(name, report.title, report.explanation, frame, chart, empty=report.empty)


def show_chart(
    name: str, title: str, explanation: str, frame: pl.DataFrame, chart: "Chart | None" = None, *, empty: str = ""
) -> None:
    """A chart, or without one the table, beside its explanation and the download of `frame` as NAME.csv."""
    st.subheader(title, anchor=name)
    picture, words = st.columns([3, 1], gap="medium")
    words.caption(explanation)
    if frame.is_empty():
        picture.info(empty or "None of the chosen games says anything about this yet.")
        return
    if chart is None:
        picture.dataframe(frame, hide_index=True)
    else:
        picture.altair_chart(chart)
    with words:
        download(name, frame)


def download(name: str, frame: pl.DataFrame, label: str = "Download the data") -> None:
    """A button that saves `frame` as NAME.csv. The file is written only once it is pressed."""

    def content() -> bytes:
        from meld_lab.exchange.spreadsheet import csv_bytes

        return csv_bytes(frame)

    st.download_button(
        label, content, f"{name}.csv", "text/csv", key=f"download-{name}", on_click="ignore", icon=":material/download:"
    )

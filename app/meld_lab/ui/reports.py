"""Shows reports on a page: chart, explanation and download."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from meld_lab.analysis.catalogue import report_named
from meld_lab.store.reader import Reader
from meld_lab.ui.context import store
from meld_lab.ui.filters import sidebar_filters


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


def show_report(reader: Reader, name: str) -> None:
    report = report_named(name)
    st.subheader(report.title)
    st.caption(report.explanation)
    frame = report.data(reader)
    if frame.is_empty():
        st.info(report.empty)
    elif report.chart:
        st.altair_chart(report.chart(frame))
    else:
        st.dataframe(frame)

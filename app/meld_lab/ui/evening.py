"""An evening's summary on a page. The evening is `evening` in the URL."""

import streamlit as st

from meld_engine.wording import count
from meld_lab.decisions.progress import progress
from meld_lab.reports.summaries import render
from meld_lab.reports.summaries.evening import summarise
from meld_lab.reports.summaries.playtest import playtest_html
from meld_lab.store.evenings import Evening, evenings
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.state import StateKey
from meld_lab.ui.context import store
from meld_lab.ui.reports import file_name
from meld_lab.ui.widgets import download_button

_READ, _READ_KEPT = StateKey("summaries_read", list[str], [], analysed=False), 100


def show_summary(reader: Reader) -> None:
    """The filters choose which evenings are offered. A summary is always of the whole evening."""
    if not (listed := evenings(reader)):
        st.info("These games are undated, so they belong to no evening. Give them one on the Data page, under Games.")
        _report_button(reader)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        evening, button = _chosen({each.id: each for each in listed}), st.empty()
        _report_button(reader, evening.playtest_id)
    _mark_read(evening, bool(reader.filters.simulated))
    summary = summarise(reader, evening)
    moved = progress(store(), evening, summary.simulated)
    st.html(render.style())
    st.html(render.page_html(summary, moved))
    file = file_name(f"evening-{evening.day}", summary.evening.playtest or "", summary.simulated) + ".html"
    with button:
        download_button("Download the summary", lambda: render.file_html(summary, moved), file, "text/html")


def _report_button(reader: Reader, playtest_id: str | None = None) -> None:
    """For all the games of this playtest or, without one, for those that the filters pick."""
    whole = (
        Filters((playtest_id,), simulated=reader.filters.simulated, proposals=True) if playtest_id else reader.filters
    )

    def content() -> str:
        with Reader.of(store(), whole) as own:
            return playtest_html(own)

    about = "One file for the team: who played what, the charts, ratings, comments and decisions."
    file = file_name("playtest-report", "", bool(whole.simulated)) + ".html"
    download_button("Report of the whole playtest", content, file, "text/html", help=about)


def was_read(evening: Evening) -> bool:
    return evening.id in [*store().get(_READ), *st.session_state.get(_READ.name, [])]


def _mark_read(evening: Evening, simulated: bool) -> None:
    """For the Overview's next step. The demo leaves no trace in the database."""
    if simulated:
        st.session_state[_READ.name] = [evening.id, *st.session_state.get(_READ.name, [])][:_READ_KEPT]
    elif not was_read(evening):
        store().put(_READ, [evening.id, *store().get(_READ)][:_READ_KEPT])


def _chosen(listed: dict[str, Evening]) -> Evening:
    wanted = st.query_params.get("evening")
    st.session_state["evening"] = wanted if wanted in listed else next(iter(listed))
    labels = {
        key: f"{len(listed) - place}. {each.title} ({count(each.games, 'game')})"
        for place, (key, each) in enumerate(listed.items())
    }
    chosen = st.selectbox(
        "Evening",
        labels,
        format_func=labels.__getitem__,
        key="evening",
        on_change=lambda: st.query_params.update(evening=st.session_state["evening"]),
        label_visibility="collapsed",
        width=520,
    )
    return listed[chosen]

"""What an analysis page says when it has no games to show, and how it marks games that are not people's."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from meld_engine.wording import count
from meld_lab.decisions.demo import add_demo
from meld_lab.reports.picking import passed_over
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.simulated import SIMULATED, remove_games, sources
from meld_lab.ui.context import store
from meld_lab.ui.filters import NARROWING, set_filter


def explain_no_games(reader: Reader) -> None:
    """Say why the reader has no games, and offer ways forward."""
    filters, others = reader.filters, passed_over(reader)
    narrowed = any(st.query_params.get_all(name) for name in NARROWING)
    if filters.first_day and filters.last_day and filters.first_day > filters.last_day:
        st.info("The From date is after the To date, so no game fits. Swap them, or clear the filters.")
    elif narrowed or any(others):
        st.info("No games fit these filters. Change them in the sidebar, or choose below.")
    else:
        st.info("There are no games yet. Play one on the Play page, or import some on the Data page.")
    if others.excluded:
        st.caption(f"{count(others.excluded, 'game')} that would fit: excluded from statistics (see Data, Games).")
    with st.container(horizontal=True):
        if narrowed:
            st.button("Clear the filters", on_click=_clear)
        if others.other_source and filters.simulated:
            st.button(f"Show people's games ({others.other_source:,})", on_click=set_filter, args=("simulated",))
        elif others.other_source:
            st.button(f"Show simulated games ({others.other_source:,})", on_click=set_filter, args=("simulated", "1"))
        if others.ai:
            st.button(f"Include games with AI seats ({others.ai:,})", on_click=set_filter, args=("ai", "1"))
        if others.proposals:
            st.button(f"Include proposals ({others.proposals:,})", on_click=set_filter, args=("proposals", "1"))
        if "demo" not in sources(store()) and st.button(
            "Add demo games", type="primary", help="Simulated, marked as such, and removed again in one click."
        ):
            _add_demo()


def mark_games(filters: Filters, marked: bool = True) -> None:
    """Say so if the page is showing simulated games or, where `marked`, proposals."""
    if filters.simulated:
        st.warning("These games are simulated: they are no evidence about people.", icon=":material/smart_toy:")
        if "demo" in sources(store()):
            st.button("Remove demo games", on_click=_remove_demo)
    if filters.proposals and marked:
        st.caption(":material/science: Proposals are included. They are not part of the written rules.")


def note_columns() -> Sequence[DeltaGenerator]:
    """For a note and its button, which stay on one line on a laptop's screen."""
    return st.columns([5, 2], vertical_alignment="center")


def _clear() -> None:
    for name in NARROWING:
        set_filter(name)


def _add_demo() -> None:
    with st.spinner("Playing the demo games…"):
        add_demo(store())
    _clear()
    if sources(store()) - SIMULATED:
        set_filter("simulated", "1")
    st.rerun()


def _remove_demo() -> None:
    remove_games(store(), "demo")
    set_filter("simulated")

"""The board of the whole lab, for the pages that have no filters."""

import streamlit as st

from meld_lab.decisions.board import Board, board
from meld_lab.store.decisions import standing
from meld_lab.store.reader import Filters
from meld_lab.store.simulated import SIMULATED, sources
from meld_lab.ui.context import store
from meld_lab.ui.reports import cached, reading


def lab_board() -> Board:
    """People's games, or else the demo if the designer asks for it or has nothing of their own yet."""
    stored, demo = sources(store()), False
    if "demo" in stored:
        nothing_else = stored <= SIMULATED and not standing(store())
        shown = st.session_state.get(kept := f"demo shown {nothing_else}", nothing_else)
        demo = st.toggle("Show the demo (simulated)", shown, f"show-demo-{nothing_else}")
        st.session_state[kept] = demo
    with reading(Filters(simulated=demo)) as reader:
        return cached(reader, ("board", "decisions"), lambda: board(reader, "decisions"))

"""The board of the whole lab, for the pages that have no filters."""

import streamlit as st

from meld_lab.decisions.board import Board, board
from meld_lab.store.decisions import standing
from meld_lab.store.reader import Filters
from meld_lab.store.simulated import SIMULATED, sources
from meld_lab.ui.context import store
from meld_lab.ui.reports import adding_up, reading


def demo_shown() -> bool:
    """Whether the designer asks for the demo, or has nothing of their own yet. With a demo, it draws the switch."""
    stored = sources(store())
    if "demo" not in stored:
        return False
    nothing_else = stored <= SIMULATED and not standing(store())
    shown = st.session_state.get(kept := f"demo shown {nothing_else}", nothing_else)
    st.session_state[kept] = demo = st.toggle("Show the demo (simulated)", shown, f"show-demo-{nothing_else}")
    return demo


def lab_board() -> Board:
    with reading(Filters(simulated=demo_shown())) as reader, adding_up():
        return board(reader)

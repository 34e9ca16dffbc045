"""The rulebook as it stands, and its two files."""

import streamlit as st

from meld_lab.decisions import render
from meld_lab.decisions.rulebook import as_json
from meld_lab.ui.standing import lab_board
from meld_lab.ui.widgets import download_button

st.header("Rulebook", anchor=False)
found = lab_board()
name = "rulebook-simulated" if found.demo else "rulebook"
with st.container(horizontal=True, vertical_alignment="center"):
    download_button(
        "Download for people (HTML)", lambda: render.rulebook_file(found), f"{name}.html", "text/html", type="primary"
    )
    download_button(
        "Download for programmers (JSON)",
        lambda: as_json(found.decisions, found.demo),
        f"{name}.json",
        "application/json",
    )
st.html(render.rulebook_html(found))

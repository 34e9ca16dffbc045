"""Audits: ways in which the game may be unfair, stale or open to abuse."""

import streamlit as st

from meld_lab.reports.questions.seeds import REPORTS
from meld_lab.ui.reports import analysis_page, cached, show_reports
from meld_lab.ui.words.marks import retire_buttons

with analysis_page("Audits") as reader:
    show_reports(reader, "audits")
    seeds = REPORTS[0]
    if st.session_state["view"] == seeds.tab:
        retire_buttons(cached(reader, (seeds.name, {}), lambda: seeds.data(reader)))

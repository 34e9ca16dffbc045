"""Each evening's summary, and what players and the facilitator said over all of them."""

import streamlit as st

from meld_lab.ui.evening import show_summary
from meld_lab.ui.remarks import show_comments, show_notes
from meld_lab.ui.reports import analysis_page, open_tab, show_reports

SUMMARY, RATINGS, REMARKS = TABS = ("Summary", "Ratings and answers", "Comments and notes")

# A summary is of every game of its evening, so it has no use for these two switches.
on_summary = st.session_state.get("view", st.query_params.get("view")) not in (RATINGS, REMARKS)
every_game = {"ai": True, "proposals": True} if on_summary else {}

with analysis_page("Evenings", **every_game) as reader:
    tab = open_tab(TABS)
    if tab == SUMMARY:
        show_summary(reader)
    elif tab == RATINGS:
        show_reports(reader, ["ratings", "answers"])
    else:
        comments, notes = st.columns(2, gap="large")
        with comments:
            show_comments(reader)
        with notes:
            show_notes(reader)

"""The variants that have no written rules yet."""

import streamlit as st

from meld_lab.ui.reports import analysis_page, require_games, show_reports

with analysis_page("Proposals", proposals=True) as reader:
    st.caption("These variants are proposals. Other pages leave them out, unless you turn on Include proposals.")
    require_games(reader, "proposal", "games of a proposal")
    show_reports(reader, "proposals")

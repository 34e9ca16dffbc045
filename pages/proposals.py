"""The variants that have no written rules yet."""

import streamlit as st

from meld_lab.catalogue import report_named
from meld_lab.reports.proposals import daily_paths
from meld_lab.ui.reports import analysis_page, cached, open_tab, require_games, show_report

with analysis_page("Proposals", proposals=True) as reader:
    st.caption("These variants are proposals. Other pages leave them out, unless you turn on Include proposals.")
    require_games(reader, "proposal", "games of a proposal")
    tab = open_tab(["Beside the written rules", "Daily paths", "Chain lengths"])
    if tab == "Daily paths":
        days = cached(reader, "daily-days", lambda: report_named("daily-days").data(reader))["day"].to_list()
        day = st.selectbox("Day", days, width=200) if days else None
        show_report(reader, "daily-paths", lambda: daily_paths(reader, day))
        if days:
            show_report(reader, "daily-days")
    elif tab == "Chain lengths":
        show_report(reader, "chain-lengths")
    else:
        show_report(reader, "pair-matches")

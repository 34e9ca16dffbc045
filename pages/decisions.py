"""The Decision board: which defaults to change, and how sure that is."""

import streamlit as st

from meld_lab.decisions import render
from meld_lab.decisions.board import board, table
from meld_lab.ui.decision_card import filters_in_words, show_card
from meld_lab.ui.reports import analysis_page, cached, download

with analysis_page("Decision board") as reader:
    found = cached(reader, "board", lambda: board(reader, "decisions"))

st.html(render.style())
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(f"{found.scope} {found.how_to_read}")
    st.download_button(
        "Download the report",
        lambda: render.report_html(found, filters_in_words(reader.filters)),
        "decisions.html",
        "text/html",
        on_click="ignore",
        icon=":material/download:",
    )
    download("decisions", table(found), "CSV")

for title, findings in found.sections.items():
    st.subheader(f"{title} ({len(findings)})", anchor=False)
    for start in range(0, len(findings), 2):
        for column, finding in zip(st.columns(2), findings[start : start + 2], strict=False):
            with column.container(border=True, height="stretch", key=f"card-{finding.card.name}"):
                show_card(finding, found.simulated)

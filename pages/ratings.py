"""What players thought of the games, and what the facilitator noted."""

from datetime import UTC
from urllib.parse import quote

import streamlit as st

from meld_lab.catalogue import report_named
from meld_lab.reports.comparing import titled
from meld_lab.ui.reports import analysis_page, cached, download, show_report
from meld_lab.ui.widgets import plain

NOTES_SHOWN = 30

with analysis_page("Ratings and notes") as reader:
    for name in ("ratings", "ratings-by-preset"):
        show_report(reader, name)
    report = report_named("notes")
    notes = cached(reader, "notes", lambda: report.data(reader))

simulated = bool(reader.filters.simulated)
st.subheader(report.title + " (simulated)" * simulated, anchor=False)
if notes.is_empty():
    st.info(report.empty)
    st.stop()
st.caption(report.explanation + f" The download has all {notes.height:,}." * (notes.height > NOTES_SHOWN))
for note in titled(notes.head(NOTES_SHOWN).fill_null("")).iter_rows(named=True):
    written = f"{note['written_utc'].replace(tzinfo=UTC).astimezone():%Y-%m-%d %H:%M}"
    about = plain(" · ".join(filter(None, [written, note["playtest"], note["mode"]])))
    link = f" · [Open the game](games?game={quote(note['game_id'], safe='')})" * bool(note["game_id"])
    st.markdown(f"{plain(note['note'])}  \n:small[{about}]{link}")
download("notes" + "-simulated" * simulated, notes)

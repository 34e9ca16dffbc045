"""What players thought of the games, and what the facilitator noted."""

from datetime import UTC
from urllib.parse import quote

import streamlit as st

from meld_lab.reports.comparing import titled
from meld_lab.reports.questions.ratings import NOTES
from meld_lab.ui.filters import filters_in_brief
from meld_lab.ui.reports import analysis_page, cached, download, show_reports
from meld_lab.ui.widgets import plain

NOTES_SHOWN = 30

with analysis_page("Ratings and notes", counts_rounds=False) as reader:
    show_reports(reader, "ratings")
    notes = cached(reader, "notes", lambda: NOTES.data(reader))

simulated = reader.filters.simulated
st.subheader(f"{NOTES.title} (simulated)" if simulated else NOTES.title, anchor=False)
if notes.is_empty():
    st.info(NOTES.empty)
    st.stop()
st.caption(NOTES.explanation + (f" The download has all {notes.height:,}." if notes.height > NOTES_SHOWN else ""))
for note in titled(notes.head(NOTES_SHOWN).fill_null("")).iter_rows(named=True):
    written = f"{note['written_utc'].replace(tzinfo=UTC).astimezone():%Y-%m-%d %H:%M}"
    about = plain(" · ".join(filter(None, [written, note["playtest"], note["mode"]])))
    link = f" · [Open the game](games?game={quote(note['game_id'], safe='')})" if note["game_id"] else ""
    st.markdown(f"{plain(note['note'])}  \n:small[{about}]{link}")
download("notes", notes, simulated=bool(simulated), about=filters_in_brief(reader.filters))

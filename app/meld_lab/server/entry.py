"""What Streamlit runs for every view: the navigation, then the chosen page."""

import streamlit as st

from meld_lab.branding import TITLE
from meld_lab.paths import PAGES
from meld_lab.store.connection import storage_errors
from meld_lab.ui.context import rooms, store
from meld_lab.ui.filters import note_page
from meld_lab.ui.widgets import errors_shown, plain

# Section: its pages, as (file in pages/, title). The first page is the home page.
_SECTIONS: dict[str, list[tuple[str, str]]] = {
    "": [
        ("play", "Play"),
        ("playtest", "Playtest"),
        ("words", "Words"),
    ],
    "Analyse": [
        ("games", "Games"),
        ("word_paths", "Word paths"),
        ("round_lengths", "Round lengths"),
        ("near_misses", "Near-misses"),
        ("medium", "Medium"),
        ("proposals", "Proposals"),
    ],
    "Decide": [
        ("decisions", "Decision board"),
        ("experiments", "A/B comparison"),
        ("ratings", "Ratings and notes"),
        ("audits", "Audits"),
        ("what_if", "What-if"),
        ("simulator", "Simulator"),
    ],
    "Keep": [
        ("data", "Data"),
        ("housekeeping", "Housekeeping"),
    ],
}
_STYLE = """<style>
/* Streamlit keeps a sidebar that an earlier view of the page filled. */
[data-testid="stSidebar"]:not(:has([data-testid="stElementContainer"])) { display: none }
/* Vega-Lite cannot fit panels to their container. */
@media (min-width: 1800px) { [class*="st-key-panels-"] svg.marks { zoom: 1.5 } }
[class*="st-key-finding-"] p { font-size: 1.15rem; max-width: 60em }
</style>"""


def main() -> None:
    st.set_page_config(page_title=TITLE, layout="wide")
    st.html(_STYLE)
    pages = {
        section: [st.Page(PAGES / f"{file}.py", title=title) for file, title in listed]
        for section, listed in _SECTIONS.items()
        if listed
    }
    page = st.navigation(pages, position="top")
    note_page(page.title)
    in_play = page.title == "Play" and rooms().desk.showing  # The screens of play have their own banner.
    if store().warning and not in_play:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.error(plain(store().warning), icon=":material/warning:")
            st.button("Dismiss", on_click=_dismiss_warning)
    with errors_shown(), storage_errors(store().path):
        page.run()


def _dismiss_warning() -> None:
    store().warning = ""

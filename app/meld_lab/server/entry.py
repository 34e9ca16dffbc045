"""What Streamlit runs for every view: the navigation, then the chosen page."""

import streamlit as st

from meld_lab.branding import TITLE
from meld_lab.paths import PAGES
from meld_lab.server.menu import HOME, MENU
from meld_lab.server.preloading import PRELOADER
from meld_lab.store.connection import storage_errors
from meld_lab.ui.context import rooms, store
from meld_lab.ui.widgets import errors_shown, note_page, plain

_STYLE = """<style>
/* Streamlit keeps a sidebar that an earlier view of the page filled. */
[data-testid="stSidebar"]:not(:has([data-testid="stElementContainer"])) { display: none }
/* Beside the filters, a laptop has no room for Streamlit's wide margins. */
@media (max-width: 1400px) {
  .stApp:has([data-testid="stSidebar"] [data-testid="stElementContainer"]) [data-testid="stMainBlockContainer"] {
    padding-inline: 1.5rem
  }
}
/* On a phone a chart's labels would leave no room for its plot, so it scrolls sideways by itself. */
@media (max-width: 700px) {
  [class*="st-key-plot-"] { overflow-x: auto }
  [class*="st-key-plot-"] > * { min-width: 700px }
}
[class*="st-key-finding-"] p { font-size: 1.15rem; max-width: 60em }
</style>"""


def main() -> None:
    st.set_page_config(page_title=TITLE, layout="wide")
    st.html(_STYLE)
    pages = {
        section: [st.Page(PAGES / f"{file}.py", title=title, default=file == HOME) for file, title in titles.items()]
        for section, titles in MENU.items()
    }
    page = st.navigation(pages, position="top")
    file = page.url_path or HOME
    note_page(file)
    in_play = file == HOME and rooms().desk.showing  # The screens of play have their own banner.
    if store().warning and not in_play:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.error(plain(store().warning), icon=":material/warning:")
            st.button("Dismiss", on_click=_dismiss_warning)
    with PRELOADER.page(), errors_shown(), storage_errors(store().path):
        page.run()


def _dismiss_warning() -> None:
    store().warning = ""

"""What Streamlit runs for every view: the navigation, then the chosen page."""

import streamlit as st

from meld_lab.branding import TITLE
from meld_lab.paths import PAGES
from meld_lab.ui.widgets import errors_shown

# Section: its pages, as (file in pages/, title). The first page is the home page.
_SECTIONS: dict[str, list[tuple[str, str]]] = {
    "": [
        ("play", "Play"),
    ],
    "Analyse": [],
    "Decide": [],
    "Keep": [],
}


def main() -> None:
    st.set_page_config(page_title=TITLE, page_icon="🔗", layout="wide")
    pages = {
        section: [st.Page(PAGES / f"{file}.py", title=title) for file, title in listed]
        for section, listed in _SECTIONS.items()
        if listed
    }
    with errors_shown():
        st.navigation(pages, position="top").run()

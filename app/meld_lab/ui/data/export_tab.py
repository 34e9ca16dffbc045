"""Downloads: single tables of the games that the sidebar picks, and the whole lab in one file."""

from datetime import date
from functools import partial

import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab.branding import GAME
from meld_lab.exchange import archive
from meld_lab.exchange.dictionary import TABLES, described, dictionary
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from meld_lab.store.simulated import SIMULATED, sources
from meld_lab.ui.context import store
from meld_lab.ui.filters import sidebar_filters
from meld_lab.ui.widgets import download_button


def export_tab() -> None:
    filters = sidebar_filters(excluded=True)
    with Reader.of(store(), filters) as reader:
        picked, total = reader.count(), reader.frame("exchange/sizes")["stored_games"].item()
    if not total:
        st.info("There are no games to export yet. Play one on the Play page, or bring some in under Import.")
        return
    with st.container(horizontal=True, gap="large", vertical_alignment="center"):
        pseudonyms = st.toggle("Replace names with pseudonyms", help="In titles and Themes too. Words stay as played.")
        with_text = pseudonyms and st.checkbox("Include notes, comments and reasons, which may hold nicknames")
    masking = pseudonyms, with_text
    games = count(picked, "simulated game" if filters.simulated else "game")
    scope = f"the {games} that the sidebar picks, of {total:,}" if picked < total else f"all {games}"
    if picked:
        _single_tables(filters, masking, scope)
    else:
        st.info("No games fit the sidebar's filters. Change them to download single tables.")
    st.subheader("Every table in one file", anchor=False)
    if not (0 < picked < total and st.toggle(f"Only {scope}", key="export_narrowed")):
        filters, scope = EVERYTHING, f"all {count(total, 'game')}"
        if sources(store()) & SIMULATED:
            scope += " (simulated ones are marked)"
    st.markdown(f"It holds **{scope}**, and the data dictionary. A running game's unrevealed words are left out.")
    _archives(filters, masking)


def _stem(filters: Filters) -> str:
    return f"{GAME.lower()}-{date.today()}{'-simulated' if filters.simulated else ''}"


def _single_tables(filters: Filters, masking: tuple[bool, bool], scope: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        content = partial(archive.table_bytes, store(), filters, "log", *masking)
        download_button("Game log (CSV)", content, f"{_stem(filters)}-log.csv", "text/csv", type="primary")
        st.caption(f"A row a turn of **{scope}**, with settings and ratings beside it. Ready for a pivot table.")
    with st.expander("Other tables of those games as CSV, and the data dictionary"):
        with st.container(horizontal=True):
            for name in TABLES[1:]:
                content = partial(archive.table_bytes, store(), filters, name, *masking)
                download_button(name, content, f"{name}.csv", "text/csv", help=described(name))
        st.dataframe(dictionary(), hide_index=True)


def _archives(filters: Filters, masking: tuple[bool, bool]) -> None:
    too_long = None
    try:
        with Reader.of(store(), filters) as reader:
            archive.check_fits_workbook(reader)
    except MeldError as error:
        too_long = str(error)
    with st.container(horizontal=True):
        for form, title in archive.FORMS.items():
            download_button(
                title,
                partial(archive.archive_bytes, store(), filters, form, *masking),
                _stem(filters) + (".xlsx" if form == "xlsx" else f"-{form}.zip"),
                disabled=form == "xlsx" and too_long is not None,
            )
    st.caption(too_long or "Another laptop can import any of the three. The workbook opens on the log.")

"""Downloads of the games that the sidebar picks."""

from datetime import date
from functools import partial

import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab.branding import GAME
from meld_lab.exchange import archive
from meld_lab.exchange.dictionary import TABLES, described, dictionary
from meld_lab.store.reader import EVERYTHING, Filters, Reader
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
    with st.container(horizontal=True, gap="large"):
        pseudonyms = st.toggle("Replace names with pseudonyms", help="In notes and titles too. Words stay as played.")
        if picked < total and st.toggle(f"Ignore the filters and take all {total:,} games"):
            filters, picked = EVERYTHING, total
    if not picked:
        st.info("No games fit these filters. Change them in the sidebar, or ignore them with the switch above.")
        return
    kind = "simulated game" if filters.simulated else "game"
    of_all = (
        f" of the {total:,} in the database, as filtered in the sidebar" if picked < total else ", all that there are"
    )
    st.markdown(f"Downloads hold **{count(picked, kind)}**{of_all}. A running game's unrevealed words are left out.")
    _downloads(filters, pseudonyms)


def _downloads(filters: Filters, pseudonyms: bool) -> None:
    stem, too_long = f"{GAME.lower()}-{date.today()}{'-simulated' if filters.simulated else ''}", None
    with st.container(horizontal=True, vertical_alignment="center"):
        content = partial(archive.table_bytes, store(), filters, "log", pseudonyms)
        download_button("Game log (CSV)", content, f"{stem}-log.csv", "text/csv", type="primary")
        st.caption("A row a turn, with its game, settings and ratings beside it. Ready for a pivot table.")
    st.subheader("Every table in one file", anchor=False)
    st.caption("With the data dictionary. Another laptop can import any of the three. The workbook opens on the log.")
    try:
        with Reader.of(store(), filters) as reader:
            archive.check_fits_workbook(reader)
    except MeldError as error:
        too_long = str(error)
    with st.container(horizontal=True):
        for form, title in archive.FORMS.items():
            download_button(
                title,
                partial(archive.archive_bytes, store(), filters, form, pseudonyms),
                f"{stem}.xlsx" if form == "xlsx" else f"{stem}-{form}.zip",
                disabled=form == "xlsx" and too_long is not None,
            )
    if too_long:
        st.caption(too_long)
    with st.expander("Other tables as CSV, and the data dictionary"):
        with st.container(horizontal=True):
            for name in TABLES[1:]:
                content = partial(archive.table_bytes, store(), filters, name, pseudonyms)
                download_button(name, content, f"{name}.csv", "text/csv", help=described(name))
        st.dataframe(dictionary(), hide_index=True)

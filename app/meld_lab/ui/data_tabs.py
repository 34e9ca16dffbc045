"""The three tabs of the Data page."""

from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path

import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab.branding import GAME
from meld_lab.exchange import archive, importing, limits, merge
from meld_lab.exchange.dictionary import described, dictionary
from meld_lab.exchange.incoming import Incoming
from meld_lab.exchange.plan import plan_import
from meld_lab.exchange.preview import SHOWN_GAMES, preview
from meld_lab.exchange.tables import TABLES
from meld_lab.exchange.typed_up import TEMPLATES
from meld_lab.store import backups, roster
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from meld_lab.ui.context import store
from meld_lab.ui.filters import sidebar_filters
from meld_lab.ui.widgets import errors_shown, plain

_DOWNLOAD = ":material/download:"
_SHOWN_CONFLICTS = 20


def export_tab() -> None:
    filters = sidebar_filters(excluded=True)
    with Reader.of(store(), filters) as reader:
        picked, total = reader.count(), reader.query("SELECT count(*) FROM games").item()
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
    with st.expander("Data dictionary"):
        st.dataframe(dictionary(), hide_index=True)


def _downloads(filters: Filters, pseudonyms: bool) -> None:
    st.subheader("Every table in one file", anchor=False)
    st.caption("With the data dictionary. Another laptop can import any of the three.")
    stem, too_long = f"{GAME.lower()}-{date.today()}" + "-simulated" * bool(filters.simulated), None
    try:
        with Reader.of(store(), filters) as reader:
            archive.check_fits_workbook(reader)
    except MeldError as error:
        too_long = str(error)
    with st.container(horizontal=True):
        for form, title in archive.FORMS.items():
            st.download_button(
                title,
                partial(archive.archive_bytes, store(), filters, form, pseudonyms),
                f"{stem}.xlsx" if form == "xlsx" else f"{stem}-{form}.zip",
                on_click="ignore",
                type="primary" if form == "csv" else "secondary",
                icon=_DOWNLOAD,
                disabled=form == "xlsx" and too_long is not None,
            )
    if too_long:
        st.caption(too_long)
    st.subheader("One table as CSV", anchor=False)
    with st.container(horizontal=True):
        for name in TABLES:
            content = partial(archive.table_bytes, store(), filters, name, pseudonyms)
            st.download_button(
                name, content, f"{name}.csv", "text/csv", help=described(name), on_click="ignore", icon=_DOWNLOAD
            )


def import_tab() -> None:
    if done := st.session_state.pop("import_done", None):
        st.success(plain(done[0]), icon=":material/check:")
        _warnings(*done[1:])
    choosing, templates = st.columns([3, 2], gap="large")
    upload = choosing.file_uploader(
        "Typed-up games (CSV or .xlsx), or another laptop's export or backup",
        key=f"upload_{st.session_state.get('uploads', 0)}",
        max_upload_size=limits.COPY_BYTES // limits.MB,
        help="A database file works too, but lacks the latest games unless its app was stopped with Ctrl+C.",
    )
    with templates:
        st.caption("Typing up games played on paper? Start from a template, and replace its example rows.")
        with st.container(horizontal=True):
            for layout, label in (("round", "A row a Round"), ("word", "A row a word")):
                name = f"template-row-a-{layout}.csv"
                st.download_button(
                    label, "\ufeff" + TEMPLATES[layout], name, "text/csv", on_click="ignore", icon=_DOWNLOAD
                )
    if upload is None:
        st.session_state.pop("incoming", None)
    else:
        with errors_shown(), importing.naming(upload.name):
            wanted = upload.file_id, st.session_state.get("typed_up_playtest")
            if st.session_state.get("incoming", (None,))[0] != wanted:
                with st.spinner("Reading the file…"):
                    st.session_state["incoming"] = wanted, importing.read_upload(store(), upload.getvalue(), wanted[1])
            _preview(st.session_state["incoming"][1], upload.name)
    _earlier_imports()


def _preview(incoming: Incoming, name: str) -> None:
    plan = plan_import(store(), incoming)
    st.subheader(f"Preview: {plan.summary()}", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if incoming.typed_up and plan.added["games"].height:
            names = dict.fromkeys([importing.TYPED_UP_PLAYTEST, *(each.name for each in roster.playtests(store()))])
            st.selectbox(
                "Into the playtest (choose one, or type a new name)",
                list(names),
                key="typed_up_playtest",
                accept_new_options=True,
                width=380,
            )
        if not plan.changes_anything:
            st.info("This file has nothing to add.")
        elif st.button("Save to the database", type="primary"):
            with st.spinner("Saving…"):
                plan = merge.merge(store(), incoming, name)
            said = importing.remarks(store(), incoming, plan, name, saved=True)
            st.session_state["import_done"] = f"Imported {name}: {plan.summary()}.", plan.conflicts, said
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
            st.rerun()
    _warnings(plan.conflicts, importing.remarks(store(), incoming, plan, name, saved=False))
    if games := incoming.tables["games"].height:
        st.dataframe(preview(incoming, plan), hide_index=True, height="auto" if games < 8 else 300)
    if games > SHOWN_GAMES:
        st.caption(f"The first {SHOWN_GAMES} of {games:,} games.")


def _warnings(conflicts: list[str], remarks: list[str]) -> None:
    if conflicts:
        more = [f"And {len(conflicts) - _SHOWN_CONFLICTS:,} more."] * (len(conflicts) > _SHOWN_CONFLICTS)
        lines = [f"- {plain(line)}" for line in conflicts[:_SHOWN_CONFLICTS] + more]
        st.warning("\n".join(["Conflicts overwrite nothing:", *lines]), icon=":material/warning:")
    for remark in remarks:
        st.caption(f":material/info: {plain(remark)}")


def _earlier_imports() -> None:
    if earlier := merge.imports(store()):
        st.subheader("Earlier imports", anchor=False)
    for batch, summary in earlier:
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.popover("Undo", key=f"undo_{batch.id}"), errors_shown():
                st.write("This removes what the import added, with any notes and ratings on its games.")
                if st.button("Undo this import", key=f"confirm_{batch.id}", type="primary"):
                    st.session_state["import_done"] = (
                        f"Took back the import of {merge.undo_import(store(), batch.id)}.",
                        [],
                        [],
                    )
                    st.rerun()
            st.text(f"{batch.name} · {_local(batch.created_at.replace(tzinfo=UTC))} · {summary}")


def backups_tab() -> None:
    st.markdown(
        f"While the app runs it backs up every {backups.EVERY_SECONDS // 60} minutes, if anything has changed. "
        f"It keeps the latest {backups.KEPT_NEWEST}, and one for each of the last {backups.KEPT_DAYS} days of use. "
        "They are on this laptop's disk, so after a playtest copy one, or an export, somewhere else."
    )
    if failure := backups.failures.get(store().path):
        st.error(plain(failure))
    if st.button("Back up now", type="primary"):
        with errors_shown(), st.spinner("Backing up…"):
            st.success(f"Saved {plain(Path(backups.back_up(store())).name)}.", icon=":material/check:")
    if not (found := backups.backups(store().path)):
        st.info("There are no backups yet. The first is made soon after a game has begun, or press Back up now.")
        return
    rows = [
        {"Made": _local(each.made_at), "Kind": each.kind.replace("-", " "), "File": each.path.name} for each in found
    ]
    st.dataframe(rows, hide_index=True, width="content", height="auto" if len(rows) < 7 else 250)
    st.text(f"Folder: {backups.backup_folder(store().path)}")
    st.markdown("To go back to one, stop the app and run this. The database that it replaces is kept as a backup.")
    st.code(f'meld restore {found[0].path.name} --db "{store().path}"', language=None, wrap_lines=True)


def _local(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"

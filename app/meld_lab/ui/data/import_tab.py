"""Uploading a file, previewing it, and taking an import back."""

from datetime import UTC

import streamlit as st
from streamlit.typing import UploadedFile

from meld_engine.errors import MeldError
from meld_lab.exchange import importing, merge
from meld_lab.exchange.changes import plan_import
from meld_lab.exchange.incoming import Incoming
from meld_lab.exchange.preview import SHOWN_GAMES, preview
from meld_lab.exchange.spreadsheet import BOM
from meld_lab.exchange.typed_up import TEMPLATES
from meld_lab.store import roster
from meld_lab.store.imports import imports, undo_import
from meld_lab.ui.context import store
from meld_lab.ui.widgets import download_button, errors_shown, local_time, plain

_SHOWN_CONFLICTS = 20


def import_tab() -> None:
    if done := st.session_state.pop("import_done", None):
        st.success(plain(done[0]), icon=":material/check:")
        _warnings(*done[1:])
    choosing, templates = st.columns([3, 2], gap="large")
    upload = choosing.file_uploader(
        "Typed-up games (CSV or .xlsx), game scripts (.jsonl), or another laptop's export or backup",
        key=f"upload_{st.session_state.get('uploads', 0)}",
        help="A database file works too, but lacks the latest games unless its app was stopped with Ctrl+C.",
    )
    with templates:
        st.caption("Typing up games played on paper? Start from a template, and replace its example rows.")
        with st.container(horizontal=True):
            for layout, label in (("round", "A row a Round"), ("word", "A row a word")):
                name = f"template-row-a-{layout}.csv"
                download_button(label, BOM + TEMPLATES[layout], name, "text/csv")
    if upload is None:
        st.session_state.pop("incoming", None)
    else:
        playtest_key = f"playtest_{upload.file_id}"
        try:
            with importing.errors_naming(upload.name):
                _preview(_read(upload, st.session_state.get(playtest_key)), upload.name, playtest_key)
        except MeldError as error:
            st.error(_listed(*str(error).splitlines()))
    _earlier_imports()


def _read(upload: UploadedFile, playtest: str | None) -> Incoming:
    """Read once for each choice of playtest."""
    wanted = upload.file_id, playtest
    if st.session_state.get("incoming", (None,))[0] != wanted:
        with st.spinner("Reading the file…", show_time=True):
            st.session_state["incoming"] = wanted, importing.read_upload(store(), upload.getvalue(), playtest)
    incoming: Incoming = st.session_state["incoming"][1]
    return incoming


def _preview(incoming: Incoming, name: str, playtest_key: str) -> None:
    plan = plan_import(store(), incoming)
    st.subheader(f"Preview: {plan.summary()}", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if incoming.default_playtest and plan.added["games"].height:
            names = dict.fromkeys([incoming.default_playtest, *(each.name for each in roster.playtests(store()))])
            st.selectbox(
                "Into the playtest (choose one, or type a new name)",
                list(names),
                key=playtest_key,
                accept_new_options=True,
                width=380,
            )
        if not plan.changes_anything:
            st.info("This file has nothing to add.")
        elif st.button("Save to the database", type="primary"):
            with st.spinner("Saving…", show_time=True):
                plan = merge.merge(store(), incoming, name)
            said = importing.remarks(store(), incoming, plan, name, saved=True)
            st.session_state["import_done"] = f"Imported {name}: {plan.summary()}.", plan.conflicts, said
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
            st.rerun()
    _warnings(plan.conflicts, importing.remarks(store(), incoming, plan, name, saved=False))
    if games := incoming.tables["games"].height:
        st.dataframe(preview(store(), plan), hide_index=True, height="auto" if games < 8 else 300)
    if games > SHOWN_GAMES:
        st.caption(f"The first {SHOWN_GAMES} of {games:,} games.")


def _listed(opening: str, *items: str) -> str:
    return "\n- ".join(map(plain, (opening, *items)))


def _warnings(conflicts: list[str], remarks: list[str]) -> None:
    if conflicts:
        lines = conflicts[:_SHOWN_CONFLICTS]
        if len(conflicts) > _SHOWN_CONFLICTS:
            lines.append(f"And {len(conflicts) - _SHOWN_CONFLICTS:,} more.")
        st.warning(_listed("Conflicts overwrite nothing:", *lines), icon=":material/warning:")
    for remark in remarks:
        st.info(plain(remark), icon=":material/info:")


def _earlier_imports() -> None:
    if earlier := imports(store()):
        st.subheader("Earlier imports", anchor=False)
    for batch, summary in earlier:
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.popover("Undo", key=f"undo_{batch.id}"), errors_shown():
                st.write("This removes what the import added, with any notes and ratings on its games.")
                if st.button("Undo this import", key=f"confirm_{batch.id}", type="primary"):
                    st.session_state["import_done"] = (undo_import(store(), batch.id), [], [])
                    st.rerun()
            st.text(f"{batch.name} · {local_time(batch.created_at.replace(tzinfo=UTC))} · {summary}")

"""Uploading a file, previewing it, and taking an import back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date
from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from meld_engine.errors import MeldError
from meld_lab.exchange import headings, importing, merge
from meld_lab.exchange.changes import ImportPlan, plan_import
from meld_lab.exchange.choices import Choices, Unsettled
from meld_lab.exchange.incoming import Incoming
from meld_lab.exchange.preview import SHOWN_GAMES, preview
from meld_lab.exchange.spreadsheet import BOM
from meld_lab.exchange.typed_up import TEMPLATES
from meld_lab.exchange.wrong_rows import Faults
from meld_lab.store import roster
from meld_lab.store.imports import imports, undo_import
from meld_lab.ui.context import store
from meld_lab.ui.widgets import download_button, errors_shown, local_time, plain

_SHOWN_CONFLICTS = 20
_SHOWN_COLUMNS = 60


@dataclass
class _Upload:
    """A file, and what the user has said about it. That outlasts its widgets, which an error may hide."""

    file: UploadedFile
    choices: Choices = field(default_factory=Choices)
    asked: dict[str, Unsettled] = field(default_factory=dict)
    incoming: Incoming | None = None
    """As read with those choices."""

    def widget(self, name: str, change: Callable[[Any], Mapping[str, Any]] | None = None) -> dict[str, Any]:
        """The arguments of a widget that sets the choice of this name, or makes that change."""
        key = f"{name}_{self.file.file_id}"

        def choose() -> None:
            value = st.session_state[key]
            self.choices, self.incoming = replace(self.choices, **(change(value) if change else {name: value})), None

        return {"key": key, "on_change": choose}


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
        st.caption(
            "Typing up games played on paper? Replace a template's example rows. "
            "A row a Round is for Classic; a row a word holds any mode."
        )
        with st.container(horizontal=True):
            for layout, label in (("round", "A row a Round"), ("word", "A row a word")):
                name = f"template-row-a-{layout}.csv"
                download_button(label, BOM + TEMPLATES[layout], name, "text/csv")
    if upload is None:
        st.session_state.pop("upload", None)
    else:
        if "upload" not in st.session_state or st.session_state["upload"].file.file_id != upload.file_id:
            st.session_state["upload"] = _Upload(upload)
        _show(st.session_state["upload"])
    _earlier_imports()


def _show(upload: _Upload) -> None:
    questions, columns = st.container(), None
    try:
        if upload.incoming is None:
            with st.spinner("Reading the file…", show_time=True):
                upload.incoming = importing.read_upload(store(), upload.file.getvalue(), upload.choices)
        _preview(upload, upload.incoming, plan_import(store(), upload.incoming))
    except Unsettled as question:
        upload.asked[question.choice] = question
    except MeldError as error:
        st.error(_listed(*f"Nothing was imported from {upload.file.name}. {error}".splitlines()))
        columns = error.columns if isinstance(error, Faults) else None
        if upload.choices.playtest and not upload.incoming:  # It may be the cause, and its box is gone.
            upload.choices = replace(upload.choices, playtest=None)
    for name, asked in upload.asked.items():
        options = {value: plain(words) for value, words in asked.options.items()}
        questions.radio(plain(asked.question), options, None, options.__getitem__, **upload.widget(name))
    if columns := upload.incoming.columns if upload.incoming else columns:
        _columns(upload, columns)


def _columns(upload: _Upload, columns: Mapping[str, str]) -> None:
    st.markdown("**How each column was read.** Change any that is wrong.")
    meanings = headings.meanings()
    with st.container(horizontal=True):
        for heading, meaning in list(columns.items())[:_SHOWN_COLUMNS]:

            def change(chosen: str, heading: str = heading) -> dict[str, object]:
                return {"columns": {**upload.choices.columns, heading: chosen}}

            widget = upload.widget(f"column_{heading}", change)
            st.session_state[widget["key"]] = meaning
            st.selectbox(plain(heading), meanings, width=150, **widget)


def _preview(upload: _Upload, incoming: Incoming, plan: ImportPlan) -> None:
    name, chosen = upload.file.name, upload.choices
    st.subheader(f"Preview: {plan.summary()}", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if incoming.default_playtest and (plan.added["games"].height or chosen.playtest):
            first = chosen.playtest or incoming.default_playtest
            names = dict.fromkeys(
                [first, incoming.default_playtest, *(each.name for each in roster.playtests(store()))]
            )
            label = "Into the playtest (choose one, or type a new name)"
            st.selectbox(label, list(names), accept_new_options=True, width=380, **upload.widget("playtest"))
        if incoming.undated:
            about = "For games that give no date. Without one they belong to no evening."
            st.date_input(
                "Played on",
                chosen.day,
                date(2000, 1, 1),
                help=about,
                format="YYYY-MM-DD",
                width=170,
                **upload.widget("day"),
            )
        if not plan.changes_anything:
            st.info("This file has nothing to add.")
        elif st.button("Save to the database", type="primary"):
            with st.spinner("Saving…", show_time=True):
                plan = merge.merge(store(), incoming, name)
            said = importing.remarks(store(), incoming, plan, saved=True)
            st.session_state["import_done"] = f"Imported {name}: {plan.summary()}.", plan.conflicts, said
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
            st.rerun()
    _warnings(plan.conflicts, importing.remarks(store(), incoming, plan, saved=False))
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
                st.write(
                    "This removes its games, with their notes and ratings, and brings back the words that it replaced."
                )
                if st.button("Undo this import", key=f"confirm_{batch.id}", type="primary"):
                    st.session_state["import_done"] = (undo_import(store(), batch.id), [], [])
                    st.rerun()
            st.text(f"{batch.name} · {local_time(batch.created_at.replace(tzinfo=UTC))} · {summary}")

"""Making, editing, importing and exporting the designer's lists."""

from functools import partial

import streamlit as st

from meld_engine.wording import count
from meld_engine.words import normalise
from meld_lab.exchange import word_files
from meld_lab.store import word_lists
from meld_lab.store.masking import hide_refused
from meld_lab.ui.context import store
from meld_lab.ui.forms import Form
from meld_lab.words.own import KINDS, MOST_CHARACTERS, MOST_WORDS, SET_SIZE, OwnList, OwnWords, named, theme_key

_NEW = ""
_USES = {
    "seeds": "Choose it as the **Seeds** when you set up a game.",
    "theme": "Its name becomes a **Theme** in set-up, and its words are that Theme's Seeds. Games record the name.",
    "cards": f"Choose it as the **Cards** of a Medium game, which needs {SET_SIZE} for each player after the first.",
}


class _Editing(Form):
    """What one browser tab has typed for one list. It lasts until that list is saved."""

    opened: OwnList | None = None
    """The list as it was when its editing began; None for a new one."""
    uploads = 0


class _Picker(Form):
    chosen = _NEW

    def open(self, list_id: str) -> _Editing:
        self.chosen = list_id
        self.start_afresh()
        editing = _editing_of(list_id)
        editing.message = None
        return editing


def _picker() -> _Picker:
    picker: _Picker = st.session_state.setdefault("word_list_picker", _Picker("word_list"))
    return picker


def _editing_of(list_id: str) -> _Editing:
    editing: _Editing = st.session_state.setdefault(f"word_list_editor_{list_id}", _Editing(f"word_list_{list_id}"))
    return editing


def _typed(opened: OwnList | None) -> tuple[str, str]:
    return (opened.name, "\n".join(opened.words)) if opened else ("", "")


def list_editor(own: OwnWords) -> None:
    picker, lists = _picker(), {row.id: row for kind in KINDS for row in own.of_kind(kind)}
    editing = _editing_of(picker.chosen)
    name, words = _typed(editing.opened)
    unedited = all(st.session_state.get(editing.key(f), text) == text for f, text in (("name", name), ("words", words)))
    if unedited and editing.opened != lists.get(picker.chosen):  # It follows the stored list until it is edited.
        editing.opened = lists.get(picker.chosen)
        editing.start_afresh()
    opened = editing.opened
    name, words = _typed(opened)
    titles = {key: title for kind in KINDS for key, title in own.titles(kind).items()}
    labels = {_NEW: "A new list"} | {
        key: f"{titles[key]} ({KINDS[row.kind]}: {len(row.words):,})" for key, row in lists.items()
    }
    if lists:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.selectbox(
                "List",
                labels,
                list(labels).index(opened.id) if opened and opened.id in labels else 0,
                labels.__getitem__,
                key=picker.key("list"),
                on_change=picker.callback(lambda: picker.open(st.session_state[picker.key("list")])),
            )
            if opened:
                st.button("New list", icon=":material/add:", on_click=picker.callback(lambda: picker.open(_NEW)))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Name", name, key=editing.key("name"), persist_state="session")
        kind = opened.kind if opened else _kind_box(editing)
    st.caption(_USES[kind])
    st.session_state.setdefault(editing.key("words"), words)
    st.text_area(
        "Words, one a line or with commas between them",
        key=editing.key("words"),
        height=190,
        persist_state="session",
        help=f"Up to {MOST_WORDS:,} words and {MOST_CHARACTERS:,} letters. Editing a list never changes a game that "
        "is under way or over.",
    )
    with st.container(horizontal=True):
        save = editing.callback(partial(_save, kind, editing))
        st.button(
            "Save the changes" if opened else "Save the list", key=editing.key("save"), type="primary", on_click=save
        )
        with st.popover("Add words from a file", key=editing.key(f"adding_{editing.uploads}")):
            st.file_uploader(
                "Text, CSV or .xlsx",
                key=editing.key(f"file_{editing.uploads}"),
                max_upload_size=1,
                on_change=editing.callback(partial(_add_file, editing)),
            )
        if opened:
            content = partial(word_files.as_csv, opened.words)
            st.download_button(
                "Download the list",
                content,
                f"{_file_stem(hide_refused(store(), opened.name))}.csv",
                "text/csv",
                on_click="ignore",
            )
            with st.popover("Delete", key=editing.key("deleting")):
                st.write("Games that were played with it keep their words.")
                delete = editing.callback(partial(_delete, editing))
                st.button("Delete this list", key=editing.key("delete"), on_click=delete)
    editing.show_message()


def _kind_box(editing: _Editing) -> str:
    return st.segmented_control(
        "Kind",
        KINDS,
        default="seeds",
        format_func=KINDS.__getitem__,
        key=editing.key("kind"),
        required=True,
        persist_state="session",
    )


def _file_stem(name: str) -> str:
    return "-".join("".join(each if each.isalnum() else " " for each in name).split()) or "words"


def _save(kind: str, editing: _Editing) -> None:
    entries = word_files.typed(st.session_state[editing.key("words")], phrases=kind == "cards")
    name, before = st.session_state[editing.key("name")], editing.opened
    # Under another name, only the very same words are the same list. Otherwise the old one stays.
    renamed = before is not None and theme_key(name) != theme_key(before.name)
    is_another = renamed and before is not None and set(before.words) != set(map(normalise, entries))
    saved = word_lists.save_list(store(), kind, name, entries, None if is_another else before)
    said = [f"Saved “{saved.name}”{' as a new list' if is_another else ''}: {count(len(saved.words), 'word')}."]
    if before and renamed:
        said.append(f"“{before.name}” stays as it was." if is_another else f"It was called “{before.name}”.")
    if repeats := len(entries) - len(saved.words):
        said.append(f"{count(repeats, 'repeat')} left out.")
    if kind == "cards" and len(saved.words) < SET_SIZE:
        said.append(f"That is too few to play: two players need {SET_SIZE}.")
    if kind != "cards" and (retired := set(word_lists.own_words(store()).words("retired")).intersection(saved.words)):
        said.append(f"Retired, and so never drawn: {named(sorted(retired))}.")
    editing.start_afresh()
    _picker().open(saved.id).say(st.success, " ".join(said))


def _add_file(editing: _Editing) -> None:
    """Into the box, where they can be read and corrected before anything is saved."""
    if upload := st.session_state.get(editing.key(f"file_{editing.uploads}")):
        editing.uploads += 1
        entries, remarks = word_files.read_file(upload.getvalue())
        typed = st.session_state[editing.key("words")].strip()
        st.session_state[editing.key("words")] = "\n".join([typed, *entries]).strip()
        said = f"Added {count(len(entries), 'line')} from {upload.name}. Check them, and save the list."
        editing.say(st.info, " ".join([said, *remarks]))


def _delete(editing: _Editing) -> None:
    if unwanted := editing.opened:
        word_lists.delete_list(store(), unwanted)
        editing.start_afresh()
        _picker().open(_NEW).say(st.success, f"Deleted “{unwanted.name}”.")

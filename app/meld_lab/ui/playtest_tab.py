"""The playtest: its name, its roster, the designer's questions, the facilitator's notes and the presets."""

import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_engine.wording import count
from meld_lab.store import feedback, presets, roster
from meld_lab.store.tables import Playtest
from meld_lab.ui import seating
from meld_lab.ui.context import rooms, store
from meld_lab.ui.forms import Form, form
from meld_lab.ui.questions import show_questions
from meld_lab.ui.roster_records import record_buttons, show_records
from meld_lab.ui.settings_form import badges
from meld_lab.ui.widgets import plain


def name_form(naming: Form, playtest: Playtest) -> None:
    field = f"name_{playtest.id}"
    shown = naming.first_shown(field, playtest.name)

    def rename(name: str) -> None:
        (now,) = (each.name for each in roster.playtests(store()) if each.id == playtest.id)
        if now not in (playtest.name, name):
            raise MeldError(f"Another window has renamed this playtest “{now}”. Press Rename again to replace that.")
        roster.rename_playtest(store(), playtest.id, name)

    def start(name: str, keep: bool) -> None:
        roster.check_name_is_free(store(), name)
        people = [player.id for player in roster.roster(store(), playtest.id)] if keep else []
        started = roster.start_playtest(store(), name, people)
        on_it = f"the same {count(len(people), 'player')} on its roster" if people else "an empty roster"
        naming.say(st.success, f"Started “{started.name}”, with {on_it}. “{playtest.name}” keeps its games.")

    st.text_input("Name", shown, key=naming.key(field), help="New games belong to this playtest.")
    with st.container(horizontal=True, vertical_alignment="center"):
        naming.button("Rename", rename, field)
        naming.button("Start a new playtest of this name", start, field, "keep")
        # A roster that has not played yet was typed for the evening to come.
        unplayed = not roster.has_games(store(), playtest.id)
        st.checkbox("with this roster", unplayed, key=naming.key("keep"))


def earlier_playtests_form(going: Form, others: dict[str, str]) -> None:
    st.radio("Playtest", others, format_func=others.__getitem__, key=going.key("id"), label_visibility="collapsed")
    going.button("Go back", lambda other: roster.switch_playtest(store(), other), "id")


def roster_form(removing: Form, playtest: Playtest, labels: dict[str, str]) -> None:
    def remove(players: list[str]) -> None:
        if not players:
            raise MeldError("Nobody is picked. Click the names to take off first.")
        for player in players:
            roster.remove_from_roster(store(), playtest.id, player)

    st.pills(
        "Roster",
        labels,
        selection_mode="multi",
        format_func=lambda player: plain(labels[player]),
        key=removing.key("players"),
        label_visibility="collapsed",
        wrap=True,
    )
    st.caption("Click names, then what to record about them.")
    with st.container(horizontal=True):
        record_buttons(store(), removing, "players")
        removing.button("Take off the roster", remove, "players")


def enrol_form(adding: Form, playtest: Playtest) -> None:
    def add(text: str) -> None:
        present = [player.id for player in roster.roster(store(), playtest.id)]
        players = seating.enrol_typed(store(), playtest.id, text)
        repeats = seating.repeats_warning(players, present, "on the roster")
        adding.say(st.warning if repeats else st.success, f"{seating.added_message(players, present)} {repeats}")

    st.text_area("Add players, one a line", key=adding.key("names"), help=seating.NAMES_HELP, persist_state="session")
    adding.button("Add to the roster", add, "names")


def note_form(noting: Form, playtest: Playtest) -> None:
    def save(text: str, tag: str | None) -> None:
        feedback.add_note(store(), text, playtest.id, tag=tag)
        if roster.current_playtest(store()).id != playtest.id:
            noting.say(st.info, f"Saved with “{playtest.name}”. Another window has since changed the playtest.")

    hint = "During a game, F2 adds a note on that game."
    st.text_area("What you noticed", key=noting.key("text"), help=hint, persist_state="session")
    st.pills("Tag", feedback.TAGS, format_func=str.capitalize, key=noting.key("tag"), label_visibility="collapsed")
    noting.button("Save note", save, "text", "tag")


def presets_form(deleting: Form) -> None:
    saved = {f"{preset.mode} {preset.name}": preset for mode in MODES for preset in presets.presets(store(), mode)}

    def delete(*ticked: bool) -> None:
        if not any(ticked):
            raise MeldError("No preset is ticked. Tick those to delete first.")
        for preset, tick in zip(saved.values(), ticked, strict=True):
            if tick:
                presets.delete_preset(store(), preset.mode, preset.name)

    st.caption("Save presets on the Play page, or from the decision board.")
    for field, preset in saved.items():
        label = plain(f"{MODES[preset.mode].title}: {preset.name}")
        st.checkbox(f"{label} {badges(store(), preset.mode, preset.settings)}", key=deleting.key(field))
    deleting.button("Delete the ticked presets", delete, *saved)


def playtest_tab() -> None:
    playtest = roster.current_playtest(store())
    left, right = st.columns(2, gap="large")

    with left:
        st.subheader(plain(playtest.name), anchor=False)
        with form("playtest_name") as each:
            name_form(each, playtest)
        earlier = [other for other in roster.playtests(store()) if other.id != playtest.id]
        if others := {other.id: plain(f"{other.name} ({other.created_at:%Y-%m-%d %H:%M:%S})") for other in earlier}:
            with st.expander("Go back to another playtest"), form("playtest_earlier") as each:
                earlier_playtests_form(each, others)
        st.subheader("Roster", anchor=False)
        if players := roster.roster(store(), playtest.id):
            with form("playtest_roster") as each:
                roster_form(each, playtest, seating.labels_of(players))
            show_records(store(), seating.labels_of(players))
        with form("playtest_enrol", lasting=True) as each:
            enrol_form(each, playtest)

    with right:
        st.subheader("Your questions", anchor=False)
        show_questions(rooms())
        st.subheader("Notes", anchor=False)
        with form("playtest_note", lasting=True) as each:
            note_form(each, playtest)
        for note in feedback.notes(store(), playtest.id):
            st.text(f"• {note.text} [{note.tag}]" if note.tag else f"• {note.text}")
        with st.expander("Presets"), form("playtest_presets") as each:
            presets_form(each)

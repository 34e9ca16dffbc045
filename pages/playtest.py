"""The playtest: its name, its roster, the facilitator's notes, the filter and the presets."""

import streamlit as st

from meld_engine.registry import MODES
from meld_lab.store import feedback, presets, roster
from meld_lab.store.word_filter import change_filter, filter_changes
from meld_lab.ui import context
from meld_lab.ui.widgets import errors_shown, plain

store = context.store()
playtest = roster.current_playtest(store)
st.header(plain(playtest.name), anchor=False)
left, right = st.columns(2, gap="large")

with left:
    st.subheader("Playtest", anchor=False)
    with st.form(f"name_{playtest.id}", border=False), errors_shown():
        name = st.text_input("Name", playtest.name, help="New games belong to this playtest.")
        with st.container(horizontal=True):
            renamed, started = (
                st.form_submit_button("Rename"),
                st.form_submit_button("Start a new playtest of this name"),
            )
        if renamed:
            roster.rename_playtest(store, playtest.id, name)
        elif started:
            roster.start_playtest(store, name)
        if renamed or started:
            st.rerun()
    if others := [other for other in roster.playtests(store) if other.id != playtest.id]:
        with st.expander("Go back to another playtest"):
            for other in others:
                label = plain(f"{other.name} ({other.created_at:%Y-%m-%d})")
                st.button(label, key=f"back_{other.id}", on_click=roster.switch_playtest, args=(store, other.id))

    st.subheader("Roster", anchor=False)
    players = roster.roster(store, playtest.id)
    with st.container(horizontal=True):
        for player in players:
            st.button(
                plain(player.name),
                key=f"remove_{player.id}",
                icon=":material/close:",
                help="Take off the roster. Their games stay.",
                on_click=roster.remove_from_roster,
                args=(store, playtest.id, player.id),
            )
    with st.form(f"enrol_{len(players)}", border=False), errors_shown():
        lines = st.text_area("Add players, one a line", help="A name that the lab already knows is that same person.")
        if st.form_submit_button("Add to the roster"):
            roster.enrol(store, playtest.id, [line for line in lines.splitlines() if line.strip()] or [""])
            st.rerun()

with right:
    st.subheader("Notes", anchor=False)
    notes = feedback.notes(store, playtest.id)
    with st.form(f"note_{len(notes)}", border=False), errors_shown():
        text = st.text_area("What you noticed", help="During a game, F2 adds a note on that game.")
        if st.form_submit_button("Save note"):
            feedback.add_note(store, text, playtest.id)
            st.rerun()
    for note in notes:
        st.text(f"• {note.text}")

    with st.expander("Word filter"), st.form("filter", border=False), errors_shown():
        added, allowed = filter_changes(store)
        more = st.text_area("Also refuse these words, one a line", "\n".join(added))
        fewer = st.text_area("Allow these words, one a line", "\n".join(allowed))
        if st.form_submit_button("Save the filter"):
            change_filter(store, more.splitlines(), fewer.splitlines())
            context.rooms().desk.refresh()
            st.success("Saved. It applies from the next word.")

    with st.expander("Presets"):
        saved = [preset for mode in MODES for preset in presets.presets(store, mode)]
        st.caption(
            "Save presets on the Play page, or from the decision board." if not saved else "Click one to delete it."
        )
        for preset in saved:
            st.button(
                plain(f"{MODES[preset.mode].title}: {preset.name}"),
                key=f"preset_{preset.mode}_{preset.name}",
                icon=":material/delete:",
                on_click=presets.delete_preset,
                args=(store, preset.mode, preset.name),
            )

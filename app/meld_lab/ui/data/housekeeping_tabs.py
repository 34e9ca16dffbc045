"""Excluding games from statistics, moving them to another evening, and renaming, linking and erasing players."""

from datetime import date
from typing import NoReturn

import streamlit as st

from meld_engine.wording import count
from meld_lab.store import housekeeping, roster
from meld_lab.ui.context import rooms, store
from meld_lab.ui.erasure_review import confirm_erasure
from meld_lab.ui.widgets import errors_shown, plain


def _changes() -> int:
    """How many have been made. Each gives the forms new keys, and so empties them."""
    return int(st.session_state.get("tidied", 0))


def done(message: str, warning: str = "") -> NoReturn:
    """Show the page afresh, with empty forms."""
    st.session_state.update(tidied=_changes() + 1, tidy_outcome=(message, warning), erasure=None)
    rooms().desk.refresh()
    st.rerun()


def games_tab() -> None:
    _show_outcome()
    st.subheader("Exclude a game from statistics", anchor=False)
    st.caption(
        "For a trial run, or a game in which someone misread the rules. It stays in the database and in exports."
    )
    counted = {game_id: line for game_id, line, _ in housekeeping.games_to_tidy(store(), excluded=False)}
    if counted:
        with st.form(f"exclude_{_changes()}", border=False, width=900), errors_shown():
            game = st.selectbox(
                "Game", counted, None, counted.__getitem__, placeholder="Newest first. Type a name, a date or an id."
            )
            reason = st.text_input("Reason")
            if st.form_submit_button("Exclude", type="primary"):
                if game:
                    housekeeping.exclude_game(store(), game, reason)
                    done("The game is excluded.")
                st.error("Choose the game first.")
        move_form(counted)
    else:
        st.info("There are no games to exclude. Play one on the Play page, or import some.")
    if excluded := housekeeping.games_to_tidy(store(), excluded=True):
        st.subheader("Excluded games", anchor=False)
    for game_id, line, why in excluded:
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Count it again", key=f"include_{game_id}"):
                housekeeping.include_game(store(), game_id)
                done("The game counts again.")
            st.text(f"{line}\nReason: {why}")


def move_form(games: dict[str, str]) -> None:
    st.subheader("Move games to another evening", anchor=False)
    st.caption("For a game that is filed under the wrong day, or to date games that were typed up afterwards.")
    with st.form(f"move_{_changes()}", border=False, width=900), errors_shown():
        chosen = st.multiselect("Games", games, format_func=games.__getitem__, placeholder="Choose one or several.")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            days = housekeeping.FIRST_EVENING, date.today()
            day = st.date_input("The day on which the evening began", None, *days, format="YYYY-MM-DD", width=260)
            move, undate = st.form_submit_button("Move", type="primary"), st.form_submit_button("The day is unknown")
        if (move or undate) and not chosen:
            st.error("Choose the games first.")
        elif move and day is None:
            st.error(f"Choose the day first, from {days[0]} until today.")
        elif move or undate:
            housekeeping.move_games(store(), chosen, day if move else None)
            done(f"{count(len(chosen), 'game')} " + (f"moved to the evening of {day}." if move else "left undated."))


def players_tab() -> None:
    _show_outcome()
    persons = dict(housekeeping.persons(store()))
    if not persons:
        st.info("There are no named players yet. Add some on the Plan page.")
        return
    person = st.selectbox(
        "Player",
        persons,
        None,
        persons.__getitem__,
        key=f"person_{_changes()}",
        placeholder="Choose whom to rename, link or erase",
        width=700,
    )
    if person:
        player_forms(person, persons)
    namesakes_list(persons)


def namesakes_list(persons: dict[str, str]) -> None:
    if not (groups := housekeeping.namesakes(store())):
        return
    st.subheader("Players of the same name", anchor=False)
    st.caption("After a merge these are usually one person on two laptops. Linked, they keep the first name shown.")
    chosen = groups if len(groups) > 1 and st.button(f"Link all {len(groups)} names", type="primary") else []
    for group in groups:
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("They are one person", key=f"namesakes_{group[0].id}", icon=":material/link:"):
                chosen = [group]
            st.text(" and ".join(persons[each.id] for each in group))
    if chosen:
        housekeeping.link_namesakes(store(), chosen)
        done(f"Linked: {', '.join(group[0].name for group in chosen)}.")


def player_forms(person: str, persons: dict[str, str]) -> None:
    renaming, linking, erasing = st.columns(3, border=True)
    with renaming, st.form("rename", border=False), errors_shown():
        st.subheader("Rename", anchor=False)
        st.caption("The new name shows in all their games, past ones too.")
        name = st.text_input("New name", key=f"name_{person}")
        if st.form_submit_button("Rename"):
            housekeeping.rename_player(store(), person, name)
            done(f"Renamed to {roster.checked_name(name)}.")
    with linking, errors_shown():
        link_form(person, {key: line for key, line in persons.items() if key != person})
    with erasing, errors_shown():
        st.subheader("Erase the name", anchor=False)
        st.caption(
            "From this database, its notes, snapshot and backups. Their games stay, under a code. "
            "No import or restore brings it back. Exports already made and other laptops still have it."
        )
        if st.button("Review and erase"):
            _begin_review(person, person)
    with errors_shown():
        erase_review(person)


def link_form(person: str, others: dict[str, str]) -> None:
    st.subheader("Link", anchor=False)
    st.caption("Linked players count as one person, such as one tester on two laptops, under the name chosen here.")
    other = st.selectbox("The same person as", others, None, others.__getitem__, key=f"other_{person}")
    if st.button("Link", disabled=other is None) and other:
        if named := housekeeping.erased_by_linking(store(), person, other):
            _begin_review(person, named, other)
        else:
            housekeeping.link_players(store(), person, other)
            done("They now count as one person.")
    linked = set(roster.linked_ids(store(), person)) - {person}
    for player in roster.people(store()):
        if player.id in linked and st.button(
            f"Unlink {plain(player.name)} (id {plain(player.id[-4:])})", key=f"unlink_{player.id}"
        ):
            housekeeping.unlink_player(store(), player.id)
            done("They now count as two people.")


def _begin_review(chosen: str, erased: str, link_to: str | None = None) -> None:
    with st.spinner("Looking through the notes and backups…"):
        st.session_state["erasure"] = chosen, erased, link_to, housekeeping.texts_naming(store(), erased)


def erase_review(person: str) -> None:
    chosen, erased, link_to, texts = st.session_state.get("erasure") or ("", "", None, [])
    if chosen != person:
        return
    if link_to:
        st.warning("One of these two is erased, so linking them erases the other too.", icon=":material/warning:")
    if any(erased in [each.id for each in group] for group in housekeeping.namesakes(store())):
        st.warning("Another player has this name, and will keep it. If they are one person, link them first.")
    if (confirmed := confirm_erasure(f"{erased}_{_changes()}", texts)) is not None:
        with st.spinner("Erasing…"):
            stuck = ", ".join(map(str, housekeeping.erase_player(store(), erased, confirmed)))
            if link_to:
                housekeeping.link_players(store(), person, link_to)
        done(
            "The name is erased.",
            stuck and f"These files could not be changed and may still hold it. Delete them: {stuck}",
        )


def _show_outcome() -> None:
    message, warning = st.session_state.pop("tidy_outcome", ("", ""))
    if message:
        st.success(plain(message), icon=":material/check:")
    if warning:
        st.warning(plain(warning), icon=":material/warning:")

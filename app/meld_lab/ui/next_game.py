"""The agenda on the Play page, and what the Plan page shares with it."""

from collections.abc import Callable

import streamlit as st
from msgspec.structs import replace

from meld_engine.registry import mode_named
from meld_engine.wording import count, listed
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning import running
from meld_lab.decisions.planning.agenda import Agenda
from meld_lab.decisions.planning.games import PlannedGame
from meld_lab.decisions.planning.outlook import newer_briefing
from meld_lab.play.rooms import Rooms
from meld_lab.store import roster
from meld_lab.ui.phones import ask_for_phones
from meld_lab.ui.seating import labels_of
from meld_lab.ui.widgets import errors_kept, plain, show_kept_error

_MORE_MINUTES = 15


def catch_up(rooms: Rooms) -> None:
    """Let the agenda take in new games, ratings, aims and decisions. It waits while a game is being played."""
    desk = rooms.desk
    with desk.lock:
        agenda, playing = agendas.load(desk.store), rooms.laptop_in_play()
    if not agenda or playing:
        return
    if briefing := newer_briefing(desk.store, agenda):
        with desk.lock:
            if agenda := agendas.load(desk.store):
                agendas.save(desk.store, agendas.briefed(agenda, briefing))


def on_press(rooms: Rooms, shown: Agenda, change: Callable[[Agenda], Agenda | None]) -> Callable[[], None]:
    """A callback that changes the agenda, if it is still the one that was shown. So a double click counts once."""

    def pressed() -> None:
        with rooms.desk.lock, errors_kept():
            if (agenda := running.current(rooms)) and _as_shown(agenda) == _as_shown(shown):
                agendas.save(rooms.desk.store, change(agenda))

    return pressed


def _as_shown(agenda: Agenda) -> object:
    return agenda.evening, agenda.extra_minutes, len(agenda.played), agenda.edited and agenda.slots


def seats_in_words(game: PlannedGame, names: dict[str, str]) -> str:
    seated = [names[player] for player in game.seats]
    if mode_named(game.mode).teams:
        return plain(" · ".join(" + ".join(seated[seat : seat + 2]) for seat in range(0, len(seated), 2)))
    return plain(listed(seated))


def names_in(rooms: Rooms, agenda: Agenda) -> dict[str, str]:
    return roster.names_by_id(rooms.desk.store, {*agenda.people.tonight, *agenda.people.later})


def next_game_panel(rooms: Rooms) -> None:
    with rooms.desk.lock:
        agenda = running.current(rooms)
    if agenda is None or not agenda.evenings:
        return
    slot, names = agenda.next_slot, names_in(rooms, agenda)
    no_phones = not (agenda.one_keyboard or rooms.addresses.urls())
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            stuck, played = no_phones or not slot, len(agenda.played)
            st.button("Next game", type="primary", disabled=stuck, on_click=_start, args=(rooms, played))
            left = count(agenda.minutes_left(rooms.desk.clock.wall()), "minute")
            st.markdown(f"Evening {agenda.evening} of {agenda.last_evening}, with **{left}** left.", width="stretch")
            _who_is_here(rooms, agenda)
            evening_buttons(rooms, agenda)
        show_kept_error()
        if no_phones:
            ask_for_phones()
        if slot is None:
            st.markdown(running.why_no_game(agenda))
        for number, game in enumerate(slot.games if slot else (), 1):
            table = f"Table {number}: " if slot and len(slot.games) > 1 else ""
            st.markdown(f"{table}**{plain(game.title)}** with {seats_in_words(game, names)}", help=plain(game.why))


def evening_buttons(rooms: Rooms, agenda: Agenda) -> None:
    if agenda.began:
        longer = on_press(rooms, agenda, lambda now: replace(now, extra_minutes=now.extra_minutes + _MORE_MINUTES))
        st.button(f"{_MORE_MINUTES} more minutes", on_click=longer)
        with st.popover("End the evening"):
            st.button("End it, and plan the rest anew", on_click=on_press(rooms, agenda, agendas.next_evening))


def _start(rooms: Rooms, played: int) -> None:
    with rooms.desk.lock, errors_kept("Not started. "):
        if not rooms.desk.showing:  # Else a double click, or another tab, was first.
            running.start_next(rooms, played, wait_for_phones=True)


def _who_is_here(rooms: Rooms, agenda: Agenda) -> None:
    store = rooms.desk.store
    labels = labels_of(roster.roster(store, roster.current_playtest(store).id))
    here = coming(agenda, labels)
    key = f"here_{hash((*labels, '', *here))}"

    def changed() -> None:
        with rooms.desk.lock:
            if now := running.current(rooms):
                agendas.save(store, running.with_people(rooms, now, labels, st.session_state[key]))

    with st.popover("Who is here"):
        st.pills(
            "Untick whoever is late or has left",
            labels,
            selection_mode="multi",
            default=here,
            format_func=lambda player: plain(labels[player]),
            key=key,
            on_change=changed,
            wrap=True,
        )


def coming(agenda: Agenda | None, labels: dict[str, str]) -> list[str]:
    return [each for each in labels if agenda is None or (each in agenda.people.later and each not in agenda.left)]

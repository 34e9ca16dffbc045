"""The agenda on the Play page, and what the Plan page shares with it."""

from collections.abc import Callable

import streamlit as st
from msgspec.structs import replace

from meld_engine.wording import count
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning import running
from meld_lab.decisions.planning.agenda import Agenda
from meld_lab.decisions.planning.games import BREAK_MINUTES
from meld_lab.decisions.planning.run_sheet import change_in_words, seats_in_words
from meld_lab.play.rooms import Rooms
from meld_lab.screens.ratings import cut_off_by_a_game
from meld_lab.store import roster
from meld_lab.ui.phones import ask_for_phones
from meld_lab.ui.seating import labels_of
from meld_lab.ui.widgets import errors_kept, plain, show_kept_error

_MORE_MINUTES = 15


def on_press(rooms: Rooms, shown: Agenda, change: Callable[[Agenda], Agenda | None]) -> Callable[[], None]:
    """A callback that changes the agenda, if it is still the one that was shown. So a double click counts once."""

    def pressed() -> None:
        with rooms.desk.lock, errors_kept():
            if (agenda := running.current(rooms)) and _as_shown(agenda) == _as_shown(shown):
                agendas.save(rooms.desk.store, change(agenda))

    return pressed


def _as_shown(agenda: Agenda) -> object:
    return agenda.evening, agenda.extra_minutes, agenda.slots


def next_game_panel(rooms: Rooms) -> None:
    with rooms.desk.lock:
        agenda = running.current(rooms)
        warning = cut_off_by_a_game(rooms).warning if agenda and agenda.on_phones else ""
    if agenda is None or not agenda.evenings:
        return
    slot, names = agenda.next_slot, running.names_in(rooms.desk.store, agenda)
    no_phones = agenda.on_phones and not rooms.addresses.urls()
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            stuck, played = no_phones or not slot, len(agenda.played)
            if warning and not stuck:
                with st.popover("Next game", type="primary"):
                    st.markdown(plain(warning))
                    st.button("Start it anyway", on_click=_start, args=(rooms, played))
            else:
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
        elif agenda.break_first:
            st.markdown(f"First, **a break of {BREAK_MINUTES} minutes**.")
        for number, game in enumerate(slot.games if slot else (), 1):
            table = f"Table {number}: " if slot and len(slot.games) > 1 else ""
            st.markdown(
                f"{table}**{plain(game.title)}** with {plain(seats_in_words(game, names))}", help=plain(game.why)
            )
        show_drift(rooms, agenda, names)
        if not agenda.began and running.has_news(rooms.desk.store, agenda):
            st.caption("Games or decisions have come in since this was planned. Update it on the Plan page.")


def show_drift(rooms: Rooms, agenda: Agenda, names: dict[str, str]) -> None:
    """What has changed, and how the evening has strayed from the clock."""
    if agenda.change:
        st.info(plain(change_in_words(agenda.change, names)))
    with rooms.desk.lock:
        drift = "" if rooms.laptop_in_play() else running.drift(agenda, rooms.desk.clock.wall())
    if drift:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(drift)
            st.button("Fit to the time left", on_click=on_press(rooms, agenda, lambda now: running.fitted(rooms, now)))


def evening_buttons(rooms: Rooms, agenda: Agenda) -> None:
    def longer(now: Agenda) -> Agenda:
        over = max(now.minute(rooms.desk.clock.wall()) - now.minutes_of(now.evening), 0)
        now = replace(now, extra_minutes=now.extra_minutes + over + _MORE_MINUTES)
        return running.planned_again(rooms, now) if now.next_slot else running.fitted(rooms, now)

    if agenda.began:
        st.button(f"{_MORE_MINUTES} more minutes", on_click=on_press(rooms, agenda, longer))
        with st.popover("End the evening"):
            st.button("End it", on_click=on_press(rooms, agenda, agendas.next_evening))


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

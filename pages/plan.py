"""The Plan page: who is coming and for how long, the agenda, and what it will and will not settle."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_engine.wording import count
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning import running
from meld_lab.decisions.planning.agenda import Agenda, Venue
from meld_lab.decisions.planning.games import minutes_for
from meld_lab.decisions.planning.outlook import newer_briefing
from meld_lab.decisions.planning.prospects import Prospect, prospects
from meld_lab.play.rooms import Rooms
from meld_lab.store import presets, roster
from meld_lab.ui import context, seating
from meld_lab.ui.draft import number_box
from meld_lab.ui.forms import Form, form
from meld_lab.ui.next_game import catch_up, coming, evening_buttons, names_in, on_press, seats_in_words
from meld_lab.ui.phones import ask_for_phones
from meld_lab.ui.playtest_tab import playtest_tab
from meld_lab.ui.reports import open_tab
from meld_lab.ui.widgets import plain, show_kept_error

_VENUES: dict[Venue, str] = {"hot_seat": "One keyboard", "room": "Phones"}


def show_plan(rooms: Rooms) -> None:
    with st.spinner("Reading the games."):
        catch_up(rooms)
    with rooms.desk.lock:
        agenda = running.current(rooms)
    left, right = st.columns([1, 2], gap="large")
    with left, form("plan") as each:
        _inputs(rooms, agenda, each)
    with right:
        if agenda is None:
            st.info(
                "Say who is coming and for how long. The lab proposes the games that settle the most questions, "
                "and **Next game** on the Play page then starts each in turn."
            )
        elif not agenda.evenings or len(agenda.people.later) < 2:
            st.info(running.why_no_game(agenda))
        else:
            _outcome(rooms, agenda)
            _evenings(rooms, agenda)
    if agenda:
        with left, st.popover("Discard the plan", type="tertiary"):
            st.button("Discard it. Played games stay", on_click=on_press(rooms, agenda, lambda _: None))


def _inputs(rooms: Rooms, agenda: Agenda | None, planning: Form) -> None:
    store = rooms.desk.store
    playtest = roster.current_playtest(store)
    labels = seating.labels_of(roster.roster(store, playtest.id))
    usual: Venue = "room" if rooms.addresses.urls() else "hot_seat"
    evenings, minutes, venue = (len(agenda.evenings) or 1, agenda.minutes, agenda.venue) if agenda else (3, 90, usual)
    titles = {need.card: need.title for need in agenda.briefing.needs if need.evidence} if agenda else {}
    ticked, pinned = coming(agenda, labels), [card for card in titles if agenda and card in agenda.pinned]
    # A field starts afresh when its stored value has been changed elsewhere.
    stored = {"ticked": (labels, ticked), "typed": "", "evenings": evenings, "minutes": minutes, "venue": venue}
    fields = {name: f"{name}_{hash(repr(value))}" for name, value in (stored | {"pinned": pinned}).items()}
    keys = {name: planning.key(field) for name, field in fields.items()}

    def save(ticked: list[str], typed: str, evenings: float, minutes: float, venue: Venue, pinned: list[str]) -> None:
        agendas.check_limits(2, evenings, minutes)
        new = [player.id for player in seating.enrol_typed(store, playtest.id, typed)] if typed.strip() else []
        people = {*ticked, *new}
        if len(people) < 2:
            raise MeldError("A plan needs at least two people. Add who is coming.")
        agendas.check_limits(len(people), evenings, minutes)
        briefing = newer_briefing(store, agendas.load(store))
        with rooms.desk.lock:
            if (now := running.current(rooms) or (Agenda(briefing) if briefing else None)) is None:
                raise MeldError("Another window has just discarded the plan. Press again to make a new one.")
            now = running.with_people(
                rooms, agendas.briefed(now, briefing) if briefing else now, [*labels, *new], people
            )
            agendas.save(store, agendas.rescoped(now, int(evenings), int(minutes), venue, pinned))

    st.pills(
        "Who is coming",
        labels,
        selection_mode="multi",
        default=ticked,
        format_func=lambda player: plain(labels[player]),
        key=keys["ticked"],
        wrap=True,
    )
    st.text_area("Add people, one a line", key=keys["typed"], help=seating.NAMES_HELP, height=68)
    with st.container(horizontal=True):
        number_box("Evenings left" if agenda else "Evenings", evenings, keys["evenings"], "With the present one.")
        number_box("Minutes each", minutes, keys["minutes"], "At the table, without arriving and breaks.")
    st.segmented_control(
        "Play on", _VENUES, default=venue, format_func=_VENUES.__getitem__, key=keys["venue"], required=True
    )
    st.multiselect(
        "Pinned questions",
        titles,
        pinned,
        format_func=titles.__getitem__,
        key=keys["pinned"],
        help="A pinned question comes first, even if it is decided or the time is too short to settle it.",
        placeholder="None" if agenda else "Make the plan first",
        disabled=not agenda,
        select_all=False,
    )
    planning.button("Update the plan" if agenda else "Make the plan", save, *fields.values())


def _outcome(rooms: Rooms, agenda: Agenda) -> None:
    found = _prospects(agenda)
    st.markdown(f"#### Expect to settle about {_settled(found)} of {count(len(found), 'open question')}")
    if hopes := [each for each in found if not each.stays_open]:
        chances = " · ".join(f"{plain(each.title)}&nbsp;**{5 * round(20 * each.chance)}%**" for each in hopes)
        st.markdown(f"None is certain. The rough chance of each: {chances}")
    if still_open := [each for each in found if each.stays_open]:
        with st.expander(f"{len(still_open)} will stay open. Pin one, or decide it by judgement"):
            st.markdown("\n".join(f"- **{plain(each.title)}**: {plain(each.why)}" for each in still_open))
    pace = agenda.briefing.pace
    if agenda.one_keyboard:
        here = sum(slot.minutes for slot in agenda.slots)
        there = sum(minutes_for(game, False, pace) for slot in agenda.slots for game in slot.games)
        moved = agendas.rescoped(agenda, len(agenda.evenings), agenda.minutes, "room", agenda.pinned)
        more = _settled(_prospects(agendas.adapted(moved, agenda.people, rooms.desk.clock.wall())))
        st.caption(
            f"These games take {here:,} minutes on one keyboard ({pace.basis('hot_seat')}). **On phones, "
            f"{there:,}**, and the same evenings would settle about {more}."
        )
    elif not rooms.addresses.urls():
        ask_for_phones()


def _prospects(agenda: Agenda) -> list[Prospect]:
    return prospects(agenda.briefing, agenda.played[agenda.known :] + agenda.slots, agenda.one_keyboard)


def _settled(found: list[Prospect]) -> int:
    return round(sum(each.chance for each in found))


def _evenings(rooms: Rooms, agenda: Agenda) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        evening = st.segmented_control(
            "Evening",
            agenda.evenings,
            default=agenda.evening,
            format_func="Evening {}".format,
            key=f"plan_evening_{agenda.evenings}",
            required=True,
            label_visibility="collapsed",
        )
        _add(rooms, agenda, evening)
        if agenda.edited:
            undo = on_press(rooms, agenda, lambda now: replace(now, edited=(), outdated=True))
            st.button("Undo my changes", on_click=undo, help="An evening that you have changed keeps its games.")
        evening_buttons(rooms, agenda)
    show_kept_error()
    names, start = names_in(rooms, agenda), 0
    available = agenda.minutes_left(rooms.desk.clock.wall()) if evening == agenda.evening else agenda.minutes
    planned = sum(slot.minutes for slot in agenda.slots_of(evening))
    done = sum(len(slot.games) for slot in agenda.played if slot.evening == evening)
    if planned > available:
        st.warning(f"This evening runs {count(planned - available, 'minute')} over. What does not fit will be cut.")
    played = f"{count(done, 'game')} started so far. " if done else ""
    st.caption(f"{played}{planned} of {count(available, 'minute')}{' left' if done else ''} are planned.")
    for place, slot in enumerate(agenda.slots):
        if slot.evening == evening:
            with st.container(border=True, gap="xsmall"):
                for table, game in enumerate(slot.games):
                    when, what, change = st.columns([2, 12, 3], gap="small")
                    times = "" if table else f"**{start // 60}:{start % 60:02}**  \n"
                    when.markdown(times + (f"Table {table + 1}" if len(slot.games) > 1 else f"{game.minutes} min"))
                    seats = seats_in_words(game, names)
                    what.markdown(f"**{plain(game.title)}**  \n{seats}  \n:gray[:small[{plain(game.why)}]]")
                    with change:
                        _change(rooms, agenda, place, table)
            start += slot.minutes


def _change(rooms: Rooms, agenda: Agenda, place: int, table: int) -> None:
    changes: dict[str, Callable[[Agenda], Agenda]] = {
        "Earlier": partial(agendas.moved, place=place, step=-1),
        "Later": partial(agendas.moved, place=place, step=1),
        "Drop": partial(agendas.dropped, place=place, table=table),
    }
    key = f"plan_change_{place}_{table}"

    def change(now: Agenda) -> Agenda:
        if now.slots != agenda.slots:
            raise MeldError("The plan has changed since it was shown, so nothing was done. Look again.")
        return changes[st.session_state[key]](now)

    st.menu_button("Change", list(changes), key=key, type="tertiary", on_click=on_press(rooms, agenda, change))


def _add(rooms: Rooms, agenda: Agenda, evening: int) -> None:
    games = {rules.title: (mode, None) for mode, rules in MODES.items()} | {
        f"{rules.title}: {preset.name}": (mode, preset.settings)
        for mode, rules in MODES.items()
        for preset in presets.presets(rooms.desk.store, mode)
    }
    add = on_press(rooms, agenda, lambda now: agendas.added(now, evening, *games[st.session_state["plan_add"]]))
    hint = "For other settings, save a preset on the Play page first."
    st.menu_button("Add a game", list(games), format_func=plain, key="plan_add", help=hint, on_click=add)


st.header("Plan", anchor=False)
if open_tab(["Agenda", "Roster and questions"]) == "Agenda":
    show_plan(context.rooms())
else:
    playtest_tab()

"""The Plan page: who is coming and for how long, and the agenda."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_engine.wording import count, listed
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning import running
from meld_lab.decisions.planning.agenda import Agenda
from meld_lab.decisions.planning.limits import strains
from meld_lab.decisions.planning.outlook import newer_briefing, unasked
from meld_lab.decisions.planning.run_sheet import clock, run_sheet, seats_in_words
from meld_lab.play.rooms import Rooms
from meld_lab.play.venues import LIVE_VENUES, LiveVenue
from meld_lab.store import presets, roster
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui import context, seating
from meld_lab.ui.draft import number_box
from meld_lab.ui.forms import Form, form
from meld_lab.ui.next_game import coming, evening_buttons, on_press, show_drift
from meld_lab.ui.phones import ask_for_phones
from meld_lab.ui.playtest_tab import playtest_tab
from meld_lab.ui.reports import open_tab
from meld_lab.ui.widgets import download_button, plain, show_kept_error

_SIZES = {0: "Any", **{size: f"{size} players" for size in agendas.ROOM_SIZES}}


def show_plan(rooms: Rooms) -> None:
    with rooms.desk.lock:
        agenda = running.current(rooms)
    left, right = st.columns([1, 2], gap="large")
    with left, form("plan", lasting=True) as each:
        _inputs(rooms, agenda, each)
    with right:
        if agenda is None:
            st.info(
                "Say who is coming and for how long. The lab chooses the games that answer the questions that matter "
                "most, and **Next game** on the Play page then starts each in turn."
            )
        elif not agenda.evenings or len(agenda.people.later) < 2:
            st.info(running.why_no_game(agenda))
        else:
            _questions(rooms, agenda)
            _evenings(rooms, agenda)
    if agenda:
        with left, st.popover("Discard the plan", type="tertiary"):
            st.button("Discard it. Played games stay", on_click=on_press(rooms, agenda, lambda _: None))


def _inputs(rooms: Rooms, agenda: Agenda | None, planning: Form) -> None:
    store = rooms.desk.store
    playtest = roster.current_playtest(store)
    labels = seating.labels_of(roster.roster(store, playtest.id))
    usual: LiveVenue = "room" if rooms.addresses.urls() else "hot_seat"
    evenings, minutes, venue = (len(agenda.evenings) or 1, agenda.minutes, agenda.venue) if agenda else (3, 90, usual)
    titles = {each.card: each.title for each in agenda.briefing.questions if each.trials} if agenda else {}
    ticked, pinned = coming(agenda, labels), [card for card in titles if agenda and card in agenda.pinned]
    size = (agenda.room_size or 0) if agenda else 0
    # A field starts afresh when its stored value has been changed elsewhere.
    stored = {"ticked": (labels, ticked), "typed": "", "evenings": evenings, "minutes": minutes, "venue": venue}
    fields = {
        name: f"{name}_{hash(repr(value))}" for name, value in (stored | {"size": size, "pinned": pinned}).items()
    }
    keys = {name: planning.key(field) for name, field in fields.items()}

    def save(
        ticked: list[str], typed: str, evenings: float, minutes: float, venue: LiveVenue, size: int, pinned: list[str]
    ) -> None:
        agendas.check_limits(2, evenings, minutes)
        new = [player.id for player in seating.enrol_typed(store, playtest.id, typed)] if typed.strip() else []
        people = {*ticked, *new}
        if len(people) < 2:
            raise MeldError("A plan needs at least two people. Add who is coming.")
        agendas.check_limits(len(people), evenings, minutes)
        with st.spinner("Reading the games."):
            briefing = newer_briefing(store, agendas.load(store))
        with rooms.desk.lock:
            if (now := running.current(rooms) or (Agenda(briefing) if briefing else None)) is None:
                raise MeldError("Another window has just discarded the plan. Press again to make a new one.")
            now = agendas.rescoped(
                agendas.briefed(now, briefing) if briefing else now, int(evenings), int(minutes), venue
            )
            now = replace(now, room_size=size or None, pinned=tuple(pinned))
            agendas.save(store, running.planned_again(rooms, running.with_people(rooms, now, [*labels, *new], people)))

    st.pills(
        "Who is coming",
        labels,
        selection_mode="multi",
        default=ticked,
        format_func=lambda player: plain(labels[player]),
        key=keys["ticked"],
        wrap=True,
    )
    st.text_area(
        "Add people, one a line", key=keys["typed"], help=seating.NAMES_HELP, height=68, persist_state="session"
    )
    with st.container(horizontal=True):
        number_box("Evenings left" if agenda else "Evenings", evenings, keys["evenings"], "With the present one.")
        number_box("Minutes each", minutes, keys["minutes"], "From the first game to the last, with the break.")
    st.segmented_control(
        "Play on", LIVE_VENUES, default=venue, format_func=LIVE_VENUES.__getitem__, key=keys["venue"], required=True
    )
    size_box, pins_box = st.columns([2, 3])
    hint = "The room size that your game is meant for. Most Arena games then have it."
    size_box.selectbox("Room size", _SIZES, list(_SIZES).index(size), _SIZES.__getitem__, keys["size"], hint)
    pins_box.multiselect(
        "Pinned questions",
        titles,
        pinned,
        format_func=titles.__getitem__,
        key=keys["pinned"],
        help="A pinned question comes first, even if it is decided or safe to ship.",
        placeholder="None" if agenda else "Make the plan first",
        disabled=not agenda,
        select_all=False,
    )
    planning.button("Update the plan" if agenda else "Make the plan", save, *fields.values())


def _questions(rooms: Rooms, agenda: Agenda) -> None:
    left_out = unasked(agenda.briefing, agenda.played[agenda.known :] + agenda.slots)
    asked = [each.name for each in agenda.briefing.questions if each.stake and each not in left_out]
    with st.expander(
        f"These games are for {len(asked)} of {count(len(asked) + len(left_out), 'open question')} about the rules"
    ):
        st.markdown(plain(f"{listed(asked)}." if asked else "They are played for variety."))
        st.markdown("\n".join(f"- **{plain(each.title)}**: {each.why_unasked(agenda.venue)}" for each in left_out))
    if running.has_news(rooms.desk.store, agenda):
        st.caption("Games or decisions have come in since this was planned. **Update the plan** takes them in.")
    if agenda.on_phones and not rooms.addresses.urls():
        ask_for_phones()


def _evenings(rooms: Rooms, agenda: Agenda) -> None:
    store = rooms.desk.store
    names = running.names_in(store, agenda)

    def printed() -> str:
        with Reader.of(store, Filters()) as reader:
            return run_sheet(agenda, names, reader.hide)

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
        download_button(
            "Run sheet", printed, "run-sheet.html", "text/html", help="Open it and print: an evening a page."
        )
        if agenda.edited:
            undo = on_press(rooms, agenda, lambda now: running.planned_again(rooms, replace(now, edited=())))
            st.button("Undo my changes", on_click=undo, help="An evening that you have changed keeps its games.")
        evening_buttons(rooms, agenda)
    show_kept_error()
    show_drift(rooms, agenda, names)
    timetable, tonight = agenda.timetable(evening), evening == agenda.evening
    people = agenda.people.tonight if tonight else agenda.people.later
    for strain in strains(timetable, people, agenda.minutes_of(evening), agenda.room_size):
        st.warning(strain)
    done = sum(len(slot.games) for slot in agenda.played if slot.evening == evening)
    ends = timetable[-1][0] + timetable[-1][1].minutes if timetable else agenda.resumes * tonight
    played = f"{count(done, 'game')} started so far. " if done else ""
    basis = f" That allows {agenda.briefing.pace.basis(agenda.venue)}." if not agenda.on_phones else ""
    st.caption(f"{played}It fills {ends} of {count(agenda.minutes_of(evening), 'minute')}.{basis}")
    first = sum(slot.evening < evening for slot in agenda.slots)
    for place, (starts, slot) in enumerate(timetable, first):
        with st.container(gap="xxsmall"):
            for table, game in enumerate(slot.games or [None]):
                when, what, change = st.columns([3, 24, 5], gap="small")
                when.markdown(f":gray[Table {table + 1}]" if table else f"**{clock(starts)}**")
                if game is None:
                    what.markdown(f"**Break**, {slot.minutes} min")
                else:
                    heading = f"**{plain(game.title)}**, {game.minutes} min: {plain(seats_in_words(game, names))}"
                    what.markdown(f"{heading}  \n:gray[:small[{plain(game.why)}]]")
                with change:
                    _change(rooms, agenda, place, table)


def _change(rooms: Rooms, agenda: Agenda, place: int, table: int) -> None:
    changes: dict[str, Callable[[Agenda], Agenda]] = {
        "Play next": partial(agendas.played_next, place=place),
        "Earlier": partial(agendas.moved, place=place, step=-1),
        "Later": partial(agendas.moved, place=place, step=1),
        "Drop": partial(agendas.dropped, place=place, table=table),
    }
    key = f"plan_change_{place}_{table}"

    change = on_press(rooms, agenda, lambda now: changes[st.session_state[key]](now))
    st.menu_button("Change", list(changes), key=key, type="tertiary", on_click=change)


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

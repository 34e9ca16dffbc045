"""Choosing a game: its mode, its players and its settings."""

import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, checked_settings
from meld_engine.rules import Rules
from meld_engine.settings import Settings
from meld_engine.wording import listed
from meld_lab.branding import TITLE
from meld_lab.play.desk import Desk, Plan, Showing
from meld_lab.play.rooms import Rooms
from meld_lab.simulation.table_time import minutes_at_the_table
from meld_lab.store import experiments, roster
from meld_lab.ui.context import join_url
from meld_lab.ui.settings_form import settings_form
from meld_lab.ui.widgets import errors_shown, plain

_KEYBOARD, _PHONES = "One keyboard", "Phones"


def set_up(rooms: Rooms) -> None:
    desk = rooms.desk
    playtest = roster.current_playtest(desk.store)
    st.header(TITLE, anchor=False)
    mode = st.pills("Mode", MODES, format_func=_title, key=_kept("mode", next(iter(MODES))), required=True)
    assert mode
    rules = MODES[mode]
    left, right = st.columns(2, gap="large")
    with left:
        phones = _on_phones(rooms)
        names = [] if phones else _names(desk, playtest.id, rules)
        ai, hide = _table_options(rules, phones)
        pressed = st.button("Open the room" if phones else "Start", type="primary", width="stretch")
    with right:
        settings, preset, experiment = _settings(desk, mode)
    plan = Plan(mode, dict(settings), preset, ai, hide, experiment)
    people = len(names) or max(1, rules.players[0] - ai)
    with left:
        if pressed:
            with errors_shown(), desk.lock:
                if desk.showing:  # A double click, or another tab, was first.
                    pass
                elif phones:
                    _host(rooms, plan, rules)
                else:
                    _start(desk, playtest.id, plan, names, people)
                st.rerun()
        outlook = st.container()
        st.caption(f"Playtest: {plain(playtest.name)}. Name it, and keep its roster, on the Playtest page.")
        with st.expander(f"How to play {rules.title}"):
            st.markdown("\n".join(f"1. {line}" for line in rules.how_to_play))
        _offer_to_go_on(rooms)
    with outlook:  # Last, since it simulates games.
        _outlook(rules, rules.players[-1] if phones and rules.family == "classic" else people + ai, settings, phones)


def _title(mode: str) -> str:
    return MODES[mode].title + " (proposal)" * MODES[mode].proposal


def _kept(name: str, default: object) -> str:
    """A key whose widget keeps its value while a game, or another page, is on the screen."""
    if name in st.session_state:
        st.session_state[f"kept_{name}"] = st.session_state[name]
    else:
        st.session_state[name] = st.session_state.get(f"kept_{name}", default)
    return name


def _settings(desk: Desk, mode: str) -> tuple[Settings, str | None, bool]:
    experiment = experiments.active_experiment(desk.store, mode)
    if experiment and st.toggle(
        plain(f"Play the A/B comparison of “{experiment.name_a}” and “{experiment.name_b}”"), value=True
    ):
        st.caption("The lab picks each game's preset, in balanced order.")
        return experiment.settings_a, None, True
    return *settings_form(desk.store, mode), False


def _on_phones(rooms: Rooms) -> bool:
    if not join_url():
        return False
    with rooms.desk.lock:  # After a restart, say.
        waiting = any(room.kind == "hosted" and room.members for room in rooms.open.values())
    key = _kept("venue", _PHONES if waiting else _KEYBOARD)
    return st.segmented_control("Play on", (_KEYBOARD, _PHONES), key=key, required=True) == _PHONES


def _names(desk: Desk, playtest_id: str, rules: Rules) -> list[str]:
    known = [player.name for player in roster.roster(desk.store, playtest_id)]
    key = _kept("names", [])
    low, high = rules.players[0], rules.players[-1]
    before, roster_before = st.session_state.get("seated_for", (range(1), known))
    if before != rules.players or (known != roster_before and not st.session_state[key]):
        st.session_state[key] = _reseated(st.session_state[key], known, before, rules.players)
    st.session_state["seated_for"] = rules.players, known
    wanted = f"{low}" if low == high else f"{low} to {high}"
    names: list[str] = st.multiselect(
        f"Players ({wanted}), in seat order" + ": each two are a team" * (rules.players.step == 2),
        sorted({*known, *st.session_state[key]}, key=str.casefold),  # So that Enter takes Jo before Joe.
        key=key,
        placeholder="Type a name and press Enter",
        accept_new_options=True,
        filter_mode="prefix",
        select_all=False,
        wrap=True,
    )
    if not names:
        st.caption("Without names, guests play. Names let the statistics tell people apart.")
    elif rules.players.step == 2:
        st.caption(plain(" · ".join(" + ".join(names[seat : seat + 2]) for seat in range(0, len(names), 2))))
    return names


def _reseated(names: list[str], known: list[str], before: range, now: range) -> list[str]:
    """The players for another mode: the same, joined by the rest of the roster if the last had no room for them."""
    if len(names) >= before[-1] or len(names) < now[0]:
        names = list(dict.fromkeys([*names, *known]))
    return names[: now[-1]]


def _table_options(rules: Rules, phones: bool) -> tuple[int, bool]:
    """How many AI seats, and whether to hide Reveals that would give a prompt away."""
    ai, hide = 0, True
    if rules.family != "medium":
        label = "AI partners" if rules.family == "classic" else "AI seats, for solo practice"
        key = _kept(f"ai_{rules.name}", 0)
        ai = st.number_input(label, 0, rules.players[-1] - 1, key=key, help="Left out of statistics unless asked for.")
    if rules.family == "arena" and not phones and not rules.secret_lanes:
        hide = st.checkbox(
            "Hide Reveals that would give the next prompt away",
            key=_kept("hide", True),
            help="Where speed can decide, the room then sees only who matched until the Stage or game is over.",
        )
    return ai, hide


def _start(desk: Desk, playtest_id: str, plan: Plan, names: list[str], people: int) -> None:
    checked_settings(plan.mode, people + plan.ai, plan.settings)
    players = roster.enrol(desk.store, playtest_id, names) if names else roster.guests(desk.store, playtest_id, people)
    desk.show(Showing("game", desk.start(plan, [player.id for player in players]).row.id))


def _host(rooms: Rooms, plan: Plan, rules: Rules) -> None:
    checked_settings(plan.mode, rules.players[-1], plan.settings)
    rooms.host(plan)


def _outlook(rules: Rules, players: int, settings: Settings, phones: bool) -> None:
    players = max(players, 6) if phones and 6 in rules.players else players
    try:
        checked = checked_settings(rules.name, players, settings)
    except MeldError as error:
        st.info(plain(str(error)))
        return
    if warning := rules.warning(players, checked):
        st.warning(warning)
    low, high = minutes_at_the_table(rules.name, players, tuple(checked.items()), not phones)
    span = f"{low} to {high} minutes" if low < high else f"{low} minute{'s' * (low > 1)}"
    st.markdown(f"Expect about **{span}** at the table with {players} players (simulated).")


def _offer_to_go_on(rooms: Rooms) -> None:
    with rooms.desk.lock:
        open_rooms = [room for room in rooms.open.values() if room.kind == "hosted"]
    choices = [(Showing("room", room.code), f"room {room.code}: {_title(room.plan.mode)}") for room in open_rooms]
    for game_id, mode, names in rooms.desk.set_aside():
        choices.append((Showing("game", game_id), f"{_title(mode)}: {listed(names)}"))
    for showing, label in choices:
        st.button(plain(f"Go on with {label}"), key=f"go_on_{showing.name}", on_click=rooms.desk.show, args=(showing,))

"""The sidebar's filters. They live in the URL, and follow the designer from page to page."""

from collections.abc import Callable, Mapping
from datetime import date

import streamlit as st

from meld_engine.registry import MODES
from meld_lab.store import roster
from meld_lab.store.reader import Filters
from meld_lab.ui.context import store

VENUES = {"hot_seat": "One keyboard", "room": "Phones", "recorded": "Imported", "simulated": "Simulated"}


def sidebar_filters() -> Filters:
    playtests = {playtest.id: playtest.name for playtest in roster.playtests(store())}
    with st.sidebar:
        st.subheader("Games to count")
        return Filters(
            playtests=_several("playtest", "Playtest", playtests),
            modes=_several("mode", "Mode", {name: mode.title for name, mode in MODES.items()}),
            sizes=tuple(map(int, _several("players", "Players", {str(size): str(size) for size in range(2, 11)}))),
            venues=_several("venue", "Played on", VENUES),
            first_day=_day("from", "From"),
            last_day=_day("to", "To"),
            simulated=_switch("simulated", "Simulated games, not people's"),
            ai=_switch("ai", "Include games with AI seats"),
            proposals=_switch("proposals", "Include proposals"),
        )


def _key(name: str, from_url: Callable[[list[str]], object]) -> str:
    """The widget's key, with its value taken from the URL on a first visit, or else from the last page."""
    key = f"filter_{name}"
    if key not in st.session_state:
        st.session_state[key] = from_url(st.query_params.get_all(name) or st.session_state.get(f"kept_{name}", []))
    return key


def _keep(name: str, values: list[str]) -> None:
    st.session_state[f"kept_{name}"] = values
    if values != st.query_params.get_all(name):
        if values:
            st.query_params[name] = values
        else:
            del st.query_params[name]


def _several(name: str, label: str, options: Mapping[str, str]) -> tuple[str, ...]:
    key = _key(name, lambda values: [value for value in values if value in options])
    chosen = st.multiselect(label, list(options), format_func=options.__getitem__, key=key, placeholder="All")
    _keep(name, chosen)
    return tuple(chosen)


def _day(name: str, label: str) -> date | None:
    def parsed(values: list[str]) -> date | None:
        try:
            return date.fromisoformat(values[0])
        except (IndexError, ValueError):
            return None

    chosen = st.date_input(label, value=None, key=_key(name, parsed), format="YYYY-MM-DD")
    _keep(name, [chosen.isoformat()] if chosen else [])
    return chosen


def _switch(name: str, label: str) -> bool:
    chosen = st.toggle(label, key=_key(name, lambda values: values == ["1"]))
    _keep(name, ["1"] if chosen else [])
    return chosen

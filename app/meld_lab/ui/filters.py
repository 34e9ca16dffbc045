"""The sidebar's filters. They live in the URL, and follow the designer from page to page."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

import streamlit as st

from meld_engine.registry import MODES
from meld_lab.reports.picking import as_meant
from meld_lab.reports.style import VENUES, mode_title
from meld_lab.store.reader import Filters
from meld_lab.store.roster import playtests
from meld_lab.store.simulated import SIMULATED, sources
from meld_lab.store.tables import Playtest
from meld_lab.ui.context import store

NARROWING = ("playtest", "mode", "players", "venue", "from", "to")
"""The names in the URL of the filters that only ever leave games out. The switches are simulated, ai and proposals."""
_DAYS = (date(1970, 1, 1), date(2199, 12, 31))


def sidebar_filters(ai: bool | None = None, proposals: bool | None = None, excluded: bool = False) -> Filters:
    """Draw the filters and return them. A page that settles `ai` or `proposals` itself gets no switch for it."""
    stored = sources(store())
    only_simulated = bool(stored) and stored <= SIMULATED
    with st.sidebar:
        st.subheader("Which games", anchor=False)
        chosen = Filters(
            playtests=_several("playtest", "Playtest", _told_apart(playtests(store()))),
            modes=_several("mode", "Mode", {name: mode_title(name) for name in MODES}),
            sizes=tuple(map(int, _several("players", "Players", {str(size): str(size) for size in range(2, 11)}))),
            venues=_several("venue", "Played on", VENUES),
            first_day=_day("from", "From"),
            last_day=_day("to", "To"),
            simulated=_only_simulated() if only_simulated else _switch("simulated", "Simulated games instead"),
            ai=_switch("ai", "Include AI seats") if ai is None else ai,
            proposals=_switch("proposals", "Include proposals") if proposals is None else proposals,
            excluded=excluded,
        )
    return as_meant(chosen)


def set_filter(name: str, *values: str) -> None:
    """Change a filter, as from a button's callback. Without values, clear it."""
    st.session_state[f"kept_filter_{name}"] = list(values)
    if list(values) != st.query_params.get_all(name):
        if values:
            st.query_params[name] = list(values)
        else:
            del st.query_params[name]


def _told_apart(listed: list[Playtest]) -> dict[str, str]:
    """Two laptops may each have a "First playtest", and a list cannot hold one label twice."""
    names = [each.name for each in listed]
    return {each.id: f"{each.name} ({each.id[-4:]})" if names.count(each.name) > 1 else each.name for each in listed}


def _wanted(name: str) -> list[str]:
    """What the URL says. Going to another page empties it, and then the last page's value holds."""
    return st.query_params.get_all(name) or st.session_state.get(f"kept_filter_{name}", [])


def _bound(name: str, value: object, written: Callable[[Any], list[str]]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and write its changes to the URL."""
    key = f"filter_{name}"
    st.session_state[key] = value
    set_filter(name, *written(value))
    return {"key": key, "on_change": lambda: set_filter(name, *written(st.session_state[key]))}


def _several(name: str, label: str, options: Mapping[str, str]) -> tuple[str, ...]:
    chosen = [value for value in dict.fromkeys(_wanted(name)) if value in options]
    st.multiselect(
        label, list(options), format_func=options.__getitem__, placeholder="All", **_bound(name, chosen, list)
    )
    return tuple(chosen)


def _day(name: str, label: str) -> date | None:
    try:
        chosen = min(max(date.fromisoformat(_wanted(name)[0]), _DAYS[0]), _DAYS[1])
    except (IndexError, ValueError):
        chosen = None
    bound = _bound(name, chosen, lambda day: [day.isoformat()] if day else [])
    st.date_input(label, None, *_DAYS, format="YYYY-MM-DD", **bound)
    return chosen


def _switch(name: str, label: str) -> bool:
    chosen = _wanted(name) in (["1"], ["true"])
    st.toggle(label, **_bound(name, chosen, lambda on: ["1"] if on else []))
    return chosen


def _only_simulated() -> bool:
    """It is not written to the URL, so people's games take over as soon as there are some."""
    st.toggle("Simulated games instead", True, disabled=True, help="There are no people's games yet.")
    return True

"""The sidebar's filters. They live in the URL, and follow the designer from page to page."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any

import streamlit as st

from meld_engine.registry import MODES
from meld_lab.reports.picking import as_meant
from meld_lab.reports.style import VENUES, mode_title
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.roster import playtests
from meld_lab.store.simulated import SIMULATED, sources
from meld_lab.store.tables import Playtest
from meld_lab.ui.context import store
from meld_lab.ui.widgets import plain

NARROWING = ("playtest", "mode", "players", "venue", "from", "to", "without")
"""The names in the URL of the filters that only ever leave games out."""
_NAMES = (*NARROWING, "simulated", "ai", "proposals", "house_rules")
_DAYS = (date(1970, 1, 1), date(2199, 12, 31))


def sidebar_filters(ai: bool | None = None, proposals: bool | None = None, excluded: bool = False) -> Filters:
    """Draw the filters and return them. A page that settles `ai` or `proposals` itself gets no switch for it."""
    stored = sources(store())
    only_simulated = bool(stored) and stored <= SIMULATED
    _settle_url(only_simulated)
    known = _told_apart(playtests(store()))
    missing = {each: f"Missing ({each})" for each in st.query_params.get_all("playtest") if each not in known}
    if missing:
        st.warning("This address names a playtest that is not in this database, so none of its games are here.")
    with st.sidebar:
        st.subheader("Which games", anchor=False)
        chosen = Filters(
            playtests=_several("playtest", "Playtest", known | missing),
            modes=_several("mode", "Mode", {name: mode_title(name) for name in MODES}),
            sizes=tuple(map(int, _several("players", "Room size", {str(n): f"{n} players" for n in range(2, 11)}))),
            venues=_several("venue", "Venue", VENUES),
            first_day=_day("from", "From"),
            last_day=_day("to", "To"),
            without=_left_out(),
            simulated=_only_simulated() if only_simulated else _switch("simulated", "Simulated games instead"),
            ai=_switch("ai", "Include AI seats") if ai is None else ai,
            proposals=_switch("proposals", "Include proposals") if proposals is None else proposals,
            excluded=excluded,
            house_rules="pooled" if _is_on("house_rules") else "apart",
        )
    return as_meant(chosen)


def set_filter(name: str, *values: str) -> None:
    """Change a filter, as from a button's callback. Without values, clear it."""
    if values:
        st.query_params[name] = list(values)
    elif name in st.query_params:
        del st.query_params[name]


def _in_url() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in _NAMES if name in st.query_params}


def _settle_url(only_simulated: bool) -> None:
    """Carry the last page's filters over, and let the URL say so if simulated games are shown for want of others.

    Each write is a step in the browser's history, so a view that Back has emptied is never written to.
    """
    state, wanted = st.session_state, _in_url()
    arrived = state.pop("filters_to_carry", False)
    if arrived and not wanted:
        wanted = dict(state.get("filters_kept", {}))
    if only_simulated and (arrived or wanted) and "simulated" not in wanted:
        wanted["simulated"], state["filters_simulated_unasked"] = ["1"], True
    elif not only_simulated and state.pop("filters_simulated_unasked", False):  # People's games take over.
        wanted.pop("simulated", None)
        set_filter("simulated")
    if wanted != _in_url():
        st.query_params.update(wanted)
    state["filters_kept"] = wanted


def _told_apart(listed: list[Playtest]) -> dict[str, str]:
    """Two laptops may each have a "First playtest", and a list cannot hold one label twice."""
    names = [each.name for each in listed]
    return {each.id: f"{each.name} ({each.id[-4:]})" if names.count(each.name) > 1 else each.name for each in listed}


def _bound(name: str, value: object, written: Callable[[Any], list[str]]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and write its changes to the URL."""
    key = f"filter_{name}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: set_filter(name, *written(st.session_state[key]))}


def _several(name: str, label: str, options: Mapping[str, str]) -> tuple[str, ...]:
    asked = dict.fromkeys(st.query_params.get_all(name))
    chosen = [value for value in asked if value in options]
    st.multiselect(
        label, list(options), format_func=options.__getitem__, placeholder="All", **_bound(name, chosen, list)
    )
    _warn_of(value for value in asked if value not in options)
    return tuple(chosen)


def _left_out() -> tuple[str, ...]:
    """A page leaves games out; here they can only be counted again."""
    if not (asked := st.query_params.get_all("without")):
        return ()
    with Reader.of(store(), Filters(games=tuple(asked))) as reader:
        labels = dict(reader.frame("reports/named_games", names=asked).rows())
    return _several(
        "without", "Games left out", {each: f"{labels.get(each) or 'Game'} ({each[-4:]})" for each in asked}
    )


def _warn_of(unknown: Iterable[str]) -> None:
    for value in unknown:
        st.warning(plain(f"The address asks for “{value}” here, which means nothing and is ignored."))


def _day(name: str, label: str) -> date | None:
    try:
        chosen = min(max(date.fromisoformat(st.query_params[name]), _DAYS[0]), _DAYS[1])
    except (KeyError, ValueError):
        chosen = None
    bound = _bound(name, chosen, lambda day: [day.isoformat()] if day else [])
    st.date_input(label, None, *_DAYS, format="YYYY-MM-DD", **bound)
    if chosen is None:
        _warn_of(st.query_params.get_all(name))
    return chosen


def _is_on(name: str) -> bool:
    return st.query_params.get(name) in ("1", "true")


def _switch(name: str, label: str) -> bool:
    chosen = _is_on(name)
    st.toggle(label, **_bound(name, chosen, lambda on: ["1"] if on else []))
    return chosen


def _only_simulated() -> bool:
    st.toggle("Simulated games instead", True, disabled=True, help="There are no people's games yet.")
    return True

"""Folds events into state."""

from collections.abc import Iterable

from msgspec.structs import replace

from meld_engine.errors import MeldError
from meld_engine.events import Event, GameStarted
from meld_engine.registry import MODES, defaults_of, setting_names
from meld_engine.state import Lane, State
from meld_engine.transitions import next_state


def replay(events: Iterable[Event]) -> State:
    state = None
    for event in events:
        state = evolve(state, event)
    if state is None:
        raise MeldError("A game needs at least one event.")
    return state


def evolve(state: State | None, event: Event) -> State:
    if isinstance(event, GameStarted):
        # A setting that was added after the game was played takes its default.
        setup = replace(event, settings=(defaults_of(event.mode) if event.mode in MODES else {}) | event.settings)
        return State(setup, setting_names(), tuple(Lane(seats) for seats in event.lanes), (0,) * len(event.sides))
    if state is None:
        raise MeldError("A game's first event must be its start.")
    return next_state(state, event)

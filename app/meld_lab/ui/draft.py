"""The set-up as the facilitator has left it, and the widgets that edit it."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec
import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.settings import Value
from meld_lab.play.venues import LiveVenue
from meld_lab.store.database import Store
from meld_lab.store.state import StateKey

T = TypeVar("T")


class ModeDraft(msgspec.Struct):
    """Numbers are as typed, and so may be out of range."""

    settings: dict[str, Value | float] = {}
    """Those that the facilitator chose, by hand or with a preset. The others follow the defaults."""
    decided: dict[str, str] = {}
    """By setting, the id of the decision that was last shown. A new one takes the place of the facilitator's choice."""
    preset: str = ""
    """A digest of the name of the preset last picked."""
    ai: int | float = 0
    declined: str = ""
    """The id of the A/B comparison that the facilitator has switched off here."""


class Seats(msgspec.Struct):
    """Players whom the facilitator picked by hand, with what they were picked for."""

    players: list[str]
    playtest: str
    most: int
    roster_size: int
    back: dict[str, str] = {}
    """Those who were picked although they had left a game, each with that game's id."""


class Draft(msgspec.Struct):
    """It holds ids and never names, so that a rename or an erasure has nothing to change here."""

    mode: str = ""
    venue: LiveVenue = "hot_seat"
    hide_reveals: bool = True
    seats: Seats | None = None
    modes: dict[str, ModeDraft] = {}


_DRAFT = StateKey("set_up", Draft, Draft(), analysed=False)


class Editor:
    """One browser tab's copy of the draft. A tab plays what it shows; a new tab starts from the last one saved."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.draft = store.get(_DRAFT)
        self.lock = threading.Lock()
        """Streamlit may start a tab's next run before its last has stopped."""
        self.names_taken = 0
        """How often typed names have been moved from their box to the seats."""
        self._saved = msgspec.json.encode(self.draft)
        self._fields: dict[str, tuple[int, object]] = {}
        self._seen: dict[str, object] = {}

    def field(self, name: str, value: T, widget: Callable[[str], T]) -> T:
        """The value of `widget(key)`, which must take `value` as its default.

        If anything but the widget has changed the value, the widget gets a new key. Setting it through the session
        state would not do: the browser never hears of that if the run is cut short.

        Put the result in the draft before drawing anything else. The next click can stop the run at any element, and
        a draft that is behind its widget would then undo what was typed.
        """
        version, last = self._fields.get(name, (0, value))
        if last != value:
            version += 1
        self._fields[name] = version, value
        value = widget(f"set_up_{name}_{version}")
        self._fields[name] = version, value
        return value

    def entered(self, name: str) -> Any:
        """What has just been put into a field that this run has not drawn yet, or None.

        It is given once, so put it in the draft at once. The field then keeps its key, and with it the focus.
        """
        version, last = self._fields.get(name, (0, None))
        value = st.session_state.get(f"set_up_{name}_{version}", last)
        if value == last:
            return None
        self._fields[name] = version, value
        return value

    def changed(self, name: str, value: object) -> bool:
        """Whether this differs from what the tab last saw under that name."""
        last, self._seen[name] = self._seen.get(name, value), value
        return last != value

    def save(self) -> None:
        with self.lock:
            if (encoded := msgspec.json.encode(self.draft)) != self._saved:
                self.store.put(_DRAFT, self.draft)
                self._saved = encoded


def editor_of(store: Store) -> Editor:
    if "set_up" not in st.session_state:
        st.session_state["set_up"] = Editor(store)
    return cast(Editor, st.session_state["set_up"])


def number_box(label: str, value: float, key: str, hint: str) -> float:
    """It takes any number. Given limits or an integer, Streamlit would show one number and report another."""
    typed = st.number_input(label, value=float(value), step=1.0, format="%g", key=key, help=hint)
    return int(typed) if typed.is_integer() else typed


def check_whole(label: str, value: object, low: int, high: int) -> None:
    if not (isinstance(value, int) and low <= value <= high):
        raise MeldError(f"{label} must be a whole number from {low} to {high}, not {value}.")

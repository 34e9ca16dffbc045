"""Forms that save once, save to what they showed, and keep what was typed until it is saved."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from meld_engine.errors import MeldError
from meld_lab.ui.widgets import plain

_LAST_PRESSED = "form_pressed"


class Form:
    """One browser tab's form. Its widgets' keys change only when this tab saves it, never with another tab's work."""

    def __init__(self, name: str, lasting: bool = False) -> None:
        self._name, self._version, self._lasting = name, 0, lasting
        self._lock = threading.Lock()
        self._first_shown: dict[str, str] = {}
        self.button_key = self.key("button")
        self.message: tuple[Callable[[str], object], str] | None = None

    def key(self, field: str) -> str:
        return f"{self._name}_{field}_{self._version}"

    def first_shown(self, field: str, stored: str) -> str:
        """The text that a field's edits began from, however the stored text has changed since."""
        if self.key(field) not in st.session_state:
            self._first_shown[field] = stored
        return self._first_shown.setdefault(field, stored)

    def say(self, alert: Callable[[str], object], message: str) -> None:
        self.message = alert, message

    def show_message(self) -> None:
        if self.message:
            alert, message = self.message
            alert(plain(message))

    def start_afresh(self) -> None:
        """Give every widget a new key."""
        self._version += 1

    def callback(self, action: Callable[[], object]) -> Callable[[], None]:
        """For a widget. It does nothing once the form has started afresh, and a MeldError becomes its message."""
        drawn_at = self._version

        def act() -> None:
            with self._lock:
                if self._version == drawn_at:  # Else this is the second half of a double click.
                    try:
                        action()
                    except MeldError as error:
                        self.say(st.error, str(error))

        return act

    def button(self, label: str, save: Callable[..., object], *fields: str) -> None:
        """A press calls the `save` that it was drawn with, on the fields' values. A MeldError leaves them as typed."""

        def pressed() -> None:
            self.message, st.session_state[_LAST_PRESSED] = None, self._name
            save(*(st.session_state[self.key(field)] for field in fields))
            self.start_afresh()

        self.button_key = self.key(label)
        (st.button if self._lasting else st.form_submit_button)(
            label, key=self.button_key, on_click=self.callback(pressed)
        )


@contextmanager
def form(name: str, lasting: bool = False) -> Iterator[Form]:
    """A `lasting` one sends each field as it is left, so one with `persist_state` outlasts a visit to another page."""
    kept: Form = st.session_state.setdefault(f"form_{name}", Form(name, lasting))
    # The tab has been on another page, or another form may have outdated what this one said.
    if kept.button_key not in st.session_state or st.session_state.get(_LAST_PRESSED) != name:
        kept.message = None
    with st.container() if lasting else st.form(kept.key("form"), border=False):
        yield kept
    kept.show_message()

"""Small things that every page needs."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import partial

import streamlit as st

from meld_engine.errors import MeldError
from meld_lab.store.names import clean_name

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
# Streamlit finds links, emoji and arrows after Markdown's escapes are gone; a word joiner hides them from it.
_REWRITTEN = re.compile(r"(?<=:)(?=\S)|(?<=\S)(?=@)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)

download_button = partial(st.download_button, on_click="ignore", icon=":material/download:")


def plain(text: str) -> str:
    """Users' text, safe wherever Streamlit reads Markdown: labels, captions, headings, buttons, alerts and toasts."""
    return _PUNCTUATION.sub(r"\\\1", _REWRITTEN.sub("\u2060", clean_name(text)))


@contextmanager
def errors_shown() -> Iterator[None]:
    """Show a MeldError where it happens, and go on with the page."""
    try:
        yield
    except MeldError as error:
        st.error(plain(str(error)))


@contextmanager
def errors_kept(opening: str = "") -> Iterator[None]:
    """For a widget's callback, which runs before the page is drawn: keep a MeldError for `show_kept_error`."""
    try:
        yield
    except MeldError as error:
        st.session_state["kept_error"] = f"{opening}{error}"


def show_kept_error() -> None:
    if error := st.session_state.pop("kept_error", ""):
        st.error(plain(error))


def set_url(**values: object) -> None:
    """None takes a name out."""
    for name, value in values.items():
        if value is None:
            st.query_params.pop(name, None)
        else:
            st.query_params[name] = str(value)


def url_choice(
    label: str, name: str, options: Mapping[str, str], place: str = "", width: int = 220, optional: bool = False
) -> str:
    """A list without a visible label, whose value is `name` in the URL: the first of `options`, or if `optional` none.

    `place` tells apart two lists on a page that have one name.
    """
    key, asked = f"choice-{name}-{place}", st.query_params.get(name)
    st.session_state[key] = asked if asked in options else None if optional else next(iter(options))
    chosen = st.selectbox(
        label,
        options,
        None if optional else 0,
        options.__getitem__,
        key,
        on_change=lambda: set_url(**{name: st.session_state[key]}),
        placeholder=label,
        label_visibility="collapsed",
        width=width,
    )
    return chosen or ""


def local_time(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"


def note_page(page: str) -> None:
    """Called for every view, so that filters can follow to another page: going there empties the URL."""
    if st.session_state.get("filters_page") != page:
        st.session_state["filters_page"], st.session_state["filters_to_carry"] = page, True

"""Small things that every page needs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from meld_engine.errors import MeldError
from meld_lab.store.names import clean_name

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
# Streamlit finds links, emoji and arrows after Markdown's escapes are gone; a word joiner hides them from it.
_REWRITTEN = re.compile(r"(?<=:)(?=\S)|(?<=\S)(?=@)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)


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

"""Retiring Seeds and keeping words under a Theme: one click each way."""

from collections.abc import Callable

import polars as pl
import streamlit as st

from meld_engine.errors import MeldError
from meld_lab.store import word_lists
from meld_lab.store.reader import EVERYTHING, Reader
from meld_lab.ui.context import store
from meld_lab.ui.widgets import plain
from meld_lab.words.own import OwnWords, playable, theme_key

_UNDO = ":material/undo:"
_OFFERED = 30


def retire_buttons(audit: pl.DataFrame) -> None:
    """A row for each Seed of the audit, in its order, down two columns."""
    if audit.is_empty():
        return
    retired = word_lists.own_words(store()).words("retired")
    st.subheader("Retire a Seed", anchor=False)
    st.caption("No new game draws a retired Seed, except Daily Meld. The Words page lists them all.")
    half = (audit.height + 1) // 2
    for column, rows in zip(st.columns(2, gap="large"), audit.iter_slices(half), strict=False):
        for seed, total, pairs in rows.select("seed", "total", "count").rows():
            with column.container(horizontal=True, vertical_alignment="center"):
                if seed in retired:
                    _button(f"Bring back {seed}", f"back_{seed}", word_lists.unmark, "retired", seed, icon=_UNDO)
                else:
                    _button(f"Retire {seed}", f"retire_{seed}", word_lists.mark, "retired", [seed])
                st.caption(f"{total:,} of {pairs:,} pairs matched" + (" · retired" if seed in retired else ""))


def retired_seeds(own: OwnWords) -> None:
    retired = sorted(own.words("retired"))
    if not retired:
        st.caption("None. Retire a Seed that is too easy or dead under [Audits](audits?view=Seeds).")
        return
    st.caption("No new game draws these. Click one to bring it back.")
    with st.container(horizontal=True):
        for seed in retired:
            _button(seed, f"back_{seed}", word_lists.unmark, "retired", seed, icon=_UNDO)


def kept_words(own: OwnWords) -> None:
    with Reader.of(store(), EVERYTHING, masked=False) as reader:
        allowed = reader.frame("words/allowed").rows()
    offers = {
        (theme_key(theme), word): theme
        for theme, typed in allowed
        if (word := playable("kept", typed)) and word not in own.words("kept", theme)
    }
    kept = {(theme_key(row.name), row.words[0]): row.name for row in own.of_kind("kept")}
    if not offers and not kept:
        st.caption(
            "None. A word that you allow on appeal shows up here after its game, for you to keep under that Theme."
        )
    if offers:
        st.caption("You allowed these on appeal. Keep one, and that Theme accepts it in every new game.")
        with st.container(horizontal=True):
            for (key, word), theme in list(offers.items())[:_OFFERED]:
                _button(f"Keep {word} ({theme})", f"keep_{key}_{word}", word_lists.mark, "kept", [word], theme)
    if kept:
        st.caption("Kept. Click one to let it go.")
        with st.container(horizontal=True):
            for (key, word), theme in sorted(kept.items()):
                _button(f"{word} ({theme})", f"drop_{key}_{word}", word_lists.unmark, "kept", word, theme, icon=_UNDO)


def _button(label: str, key: str, change: Callable[..., None], *arguments: object, icon: str | None = None) -> None:
    def pressed() -> None:
        try:
            change(store(), *arguments)
        except MeldError as error:
            st.toast(plain(str(error)))

    st.button(plain(label), key=key, on_click=pressed, icon=icon)

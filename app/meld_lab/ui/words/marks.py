"""Every Seed, retiring Seeds, and keeping words under a Theme."""

from collections.abc import Callable

import polars as pl
import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_engine.words import normalise
from meld_lab.reports.seeds import seed_table
from meld_lab.store import word_lists
from meld_lab.store.reader import EVERYTHING, Filters, Reader
from meld_lab.store.simulated import SIMULATED, sources
from meld_lab.ui.context import store
from meld_lab.ui.reports import adding_up, download, reading, show_table
from meld_lab.ui.widgets import plain
from meld_lab.words.own import OwnWords, playable, theme_key

_UNDO = ":material/undo:"
_OFFERED = 30


def seed_list(own: OwnWords) -> None:
    """Of people's games, whatever the filters of other pages; or of simulated ones, while there are no others."""
    simulated = bool(stored := sources(store())) and stored <= SIMULATED
    with reading(Filters(simulated=simulated, house_rules="left_out")) as reader, adding_up():
        seeds = seed_table(reader, own)
    st.caption(
        "**These games are simulated.** "
        * simulated
        + "A share is the chance that two given players match. The deadest come first, and a click on a heading sorts. "
        "A few Rounds say little: some Seeds look dead by chance alone."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        search = normalise(
            st.text_input("Find a Seed", placeholder="Find a Seed", label_visibility="collapsed", width=260)
        )
        buttons = st.container(horizontal=True)
    shown = seeds.filter(pl.col("seed").str.contains(search, literal=True))
    ticks = show_table(shown, height=320, on_select="rerun", key=f"seeds {hash(tuple(shown['seed', 'status'].rows()))}")
    ticked = shown[ticks["selection"]["rows"]]["seed"].to_list()
    with buttons:
        if ticked:
            _button(f"Retire {count(len(ticked), 'Seed')}", "retire", word_lists.mark, "retired", ticked)
        download("seeds", seeds, "Every Seed as CSV", simulated=simulated)


def retired_seeds(own: OwnWords) -> None:
    retired = sorted(own.words("retired"))
    if not retired:
        st.caption("None. Tick a Seed above to retire it.")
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

"""The two tabs of the Word paths page that have a picker. The picked word lives in the URL."""

from collections.abc import Callable
from functools import partial

import polars as pl
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from meld_engine.words import normalise
from meld_lab.reports.charts.flows import PICKED
from meld_lab.reports.questions import long_games, word_steps
from meld_lab.reports.report import Report
from meld_lab.reports.style import in_mode_order, mode_title
from meld_lab.store.reader import Reader
from meld_lab.ui.filters import filters_in_brief
from meld_lab.ui.reports import cached, show_chart, show_table
from meld_lab.ui.widgets import plain, set_url

_WORDS_OFFERED = 300
"""From the commonest steps. Any other word can be typed."""
_PANEL_WIDTH = 700
"""Two fit beside the filters on a projector of 1,920 pixels."""
_GAMES_LISTED = 30
_LONGEST_WORD = 100


def show_steps(reader: Reader, reports: list[Report]) -> None:
    """The steps that recur, or those of the picked word and its games."""
    steps = _data(reader, word_steps.STEPS)
    word = normalise(st.query_params.get("word", "")[:_LONGEST_WORD])
    offered = dict.fromkeys(each for step in steps["word", "next_word"].head(_WORDS_OFFERED).rows() for each in step)
    st.session_state["word"] = word or None
    st.selectbox(
        "Follow a word",
        [*offered, word] if word and word not in offered else list(offered),
        index=None,
        placeholder="Follow a word or a Seed: click it below, or type it",
        label_visibility="collapsed",
        accept_new_options=True,
        key="word",
        width=380,
        on_change=lambda: _follow(st.session_state["word"]),
    )
    if word:
        _show_word(reader, word)
        return
    for report, panel in _side_by_side(reports):
        with panel:
            if report is word_steps.STEPS:
                _show_flow(reader, report, steps)
            else:
                _show(reader, report, _data(reader, report))


def _show_word(reader: Reader, word: str) -> None:
    report = word_steps.steps_of(word)
    _show_flow(reader, report, _data(reader, report, word), word)
    games = cached(reader, ("games", word), lambda: reader.frame("paths/games_of_word", word=word, most=_GAMES_LISTED))
    if games.height:
        which = f"The latest {_GAMES_LISTED} games" if games.height == _GAMES_LISTED else "The games"
        st.subheader(plain(f"{which} with “{word}”"), anchor=False)
        show_table(games)


def _show_flow(reader: Reader, report: Report, steps: pl.DataFrame, word: str = "") -> None:
    """A click on one of the picture's words follows it."""

    def follow_click() -> None:
        for clicked in st.session_state[report.name]["selection"][PICKED]:
            _follow(clicked["word"])

    _show(reader, report, steps, word, follow_click)


def _follow(word: str | None) -> None:
    set_url(word=word if word and word.strip() else None)


def show_long_games(reader: Reader, reports: list[Report]) -> None:
    """One mode at a time, since modes are never pooled. The one with the most Rounds is shown first."""
    frames = {report.name: _data(reader, report) for report in reports}
    rounds = dict(frames["match-by-round"].group_by("mode").agg(pl.col("rounds").sum()).rows())
    modes = in_mode_order(rounds)
    if not modes:
        st.info(long_games.NO_RUNS)
        return
    mode = max(modes, key=rounds.__getitem__)
    if len(modes) > 1:
        mode = st.selectbox("Mode shown", modes, modes.index(mode), mode_title, width=380, label_visibility="collapsed")
    for report, panel in _side_by_side(reports):
        with panel:
            _show(reader, report, frames[report.name].filter(mode=mode), mode)


def _side_by_side(reports: list[Report]) -> list[tuple[Report, DeltaGenerator]]:
    """A panel for each report. As many stand in a row as the screen has room for."""
    row = st.container(horizontal=True, gap="medium")
    return [(report, row.container(width=_PANEL_WIDTH)) for report in reports]


def _data(reader: Reader, report: Report, word: str = "") -> pl.DataFrame:
    return cached(reader, (report.name, word), partial(report.data, reader))


def _show(
    reader: Reader, report: Report, frame: pl.DataFrame, picked: str = "", on_select: Callable[[], None] | None = None
) -> None:
    about = f"{picked} {filters_in_brief(reader.filters)}"
    show_chart(report, frame, bool(reader.filters.simulated), about, on_select)

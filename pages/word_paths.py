"""Where people go from a word, why some games drag, and how players get round the game. The word lives in the URL."""

import streamlit as st

from meld_engine.words import normalise
from meld_lab import catalogue
from meld_lab.reports.picking import filters_in_words
from meld_lab.reports.questions.word_steps import steps_of
from meld_lab.store.reader import Reader
from meld_lab.ui.reports import analysis_page, open_tab_of, show_chart, show_reports, show_table
from meld_lab.ui.tabs import WORD_PATHS
from meld_lab.ui.views import data_of
from meld_lab.ui.widgets import plain, set_url

STEPS = next(iter(WORD_PATHS.values()))
WORDS_OFFERED, GAMES_LISTED, LONGEST_WORD = 300, 30, 100


def show_steps(reader: Reader) -> None:
    """The steps that recur; or those of the picked word, and its games."""
    report = catalogue.report_named(STEPS[0])
    steps, word = data_of(reader, report), normalise(st.query_params.get("word", "")[:LONGEST_WORD])
    offered = [each for step in steps["word", "next_word"].head(WORDS_OFFERED).rows() for each in step]
    heading = st.container(horizontal=True, vertical_alignment="center")
    title, st.session_state["word"] = heading.empty(), word or None
    heading.selectbox(
        "Follow a word",
        dict.fromkeys([*offered, word] if word else offered),
        index=None,
        placeholder="Follow a word: click it below, or type it",
        label_visibility="collapsed",
        accept_new_options=True,
        key="word",
        width=340,
        on_change=lambda: set_url(word=(st.session_state["word"] or "").strip() or None),
    )
    if word:
        report = steps_of(word)
        steps = reader.cached(("steps", word), lambda: report.data(reader))
    about = [word, *filters_in_words(reader)] if word else filters_in_words(reader)
    show_chart(report, steps, bool(reader.filters.simulated), about, reader, title)
    if not word:
        show_reports(reader, STEPS[1:])
    elif (games := reader.frame("paths/games_of_word", word=word, most=GAMES_LISTED)).height:
        which = f"The latest {GAMES_LISTED} games" if games.height == GAMES_LISTED else "The games"
        st.subheader(plain(f"{which} with “{word}”"), anchor=False)
        show_table(games)


with analysis_page("Word paths") as reader:
    if (names := open_tab_of(reader, WORD_PATHS)) == STEPS:
        show_steps(reader)
    else:
        show_reports(reader, names)

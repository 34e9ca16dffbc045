"""Shows reports on a page: finding, chart, method and download."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast
from urllib.parse import quote

import altair as alt
import polars as pl
import streamlit as st

from meld_engine.wording import count
from meld_lab import catalogue, progress
from meld_lab.exchange.spreadsheet import csv_bytes
from meld_lab.reports.comparing import BY_MODE, Split, splits, titled
from meld_lab.reports.picking import dominant_game, house_ruled
from meld_lab.reports.report import Report
from meld_lab.store.connection import storage_errors
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui.context import store
from meld_lab.ui.empty import explain_no_games, mark_games, note_columns
from meld_lab.ui.filters import filters_in_brief, set_filter, sidebar_filters
from meld_lab.ui.widgets import download_button, plain

T = TypeVar("T")
METHOD = "How this is worked out"
_LONGEST_ABOUT = 60
"""Characters. At up to three bytes each, a file's name stays within the usual 255."""


@contextmanager
def analysis_page(title: str, counts_rounds: bool = True, **settled: bool) -> Iterator[Reader]:
    """A page's heading and filters, and a reader of the games that they pick. Stops the page if there are none.

    A page that `counts_rounds` names a game that dominates them. `settled` is passed on to `sidebar_filters`.
    """
    st.header(title, anchor=False)
    filters = sidebar_filters(**settled)
    with reading(filters) as reader:
        if not reader.count():
            explain_no_games(reader)
            st.stop()
        mark_games(reader.filters, marked="proposals" not in settled)
        if counts_rounds and not filters.excluded:
            _name_dominant_game(reader)
        yield reader


def reading(filters: Filters) -> Reader:
    """A reader, with a progress bar while many games are analysed, as all are once after an upgrade."""
    bar = st.empty()

    def show(heard: progress.Tally) -> None:
        if heard.done < heard.total:
            bar.progress(heard.done / heard.total, f"{heard}. After an upgrade, all are analysed once more.")

    with st.spinner("Reading the games."), progress.listening(show):
        reader = Reader.of(store(), filters)
    bar.empty()
    return reader


def _name_dominant_game(reader: Reader) -> None:
    without = reader.filters.without
    if without:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"You have left out {count(len(without), 'game')}.", width="content")
            st.button("Count every game again", on_click=set_filter, args=("without",), type="tertiary")
    if found := cached(reader, "dominant game", lambda: dominant_game(reader)):
        game_id, sentence = found
        note, button = note_columns()
        note.info(f"{plain(sentence)} [Open it](games?game={quote(game_id, safe='')})")
        button.button("Leave it out", on_click=set_filter, args=("without", *without, game_id))


def mark_house_rules(reader: Reader, modes: Sequence[str] = ()) -> None:
    """Above figures that cannot keep games with a house rule apart: say what became of them."""
    if games := cached(reader, ("house rules", modes), lambda: house_ruled(reader, modes)):
        pooled, those = reader.filters.house_rules == "pooled", f"{count(games, 'game')} with a house rule"
        note, button = note_columns()
        if pooled:
            note.info(f"Counted together with the written rules here: {those}.")
            button.button("Leave house rules out", on_click=set_filter, args=("house_rules",))
        else:
            note.info(f"Left out here, so as not to mix them with the written rules: {those}.")
            button.button("Count them too", on_click=set_filter, args=("house_rules", "1"))


def require_games(reader: Reader, trait: str, what: str) -> None:
    """Stop the page, saying what to do next, unless a picked game has this trait."""
    if reader.frame("reports/has_trait", trait=trait).is_empty():
        explain_no_games(reader, what, trait)
        st.stop()


def cached(reader: Reader, key: object, compute: Callable[[], T]) -> T:
    """`compute()`, kept until the database or the filters change. `key` names it. Do not alter the result."""
    if reader.revision is None:
        return compute()
    return cast(T, _kept(reader.revision, reader.filters, repr(key), compute))


@st.cache_resource(max_entries=64, show_spinner="Adding up the games.", show_time=True)
def _kept(revision: int, filters: Filters, key: str, _compute: Callable[[], object]) -> object:
    return _compute()


def open_tab(labels: Sequence[str]) -> str:
    """Draw tabs and return the open one's label, so that only its reports are computed. It lives in the URL."""
    st.tabs(labels, key="view", bind="query-params")
    return str(st.session_state["view"])


def show_reports(
    reader: Reader, page: str, own_tabs: Mapping[str, Callable[[Reader, list[Report]], None]] | None = None
) -> None:
    """The reports that say that they are on this page, in their tabs. `own_tabs` lay out their reports themselves."""
    reports = [report for report in catalogue.listed() if report.page == page]
    tabs = list(dict.fromkeys(report.tab for report in reports))
    tab = open_tab(tabs) if len(tabs) > 1 else tabs[0]
    reports = [report for report in reports if report.tab == tab]
    if own_tabs and tab in own_tabs:
        own_tabs[tab](reader, reports)
        return
    split = None
    if any(report.pools_rules for report in reports):
        mark_house_rules(reader)
    for report in reports:
        if report.splits and split is None:  # Below any report that it would not change.
            split = _chosen_split()
        try:
            with storage_errors(store().path):
                _show_report(reader, report.by(split or BY_MODE))
        except Exception as error:  # One faulty report must not hide the others.
            logging.exception("The report %s failed.", report.name)
            st.error(plain(f"“{report.title}” could not be shown: {error}"))


def _chosen_split() -> Split:
    """It lives in the URL."""
    by_label = {split.label: split for split in splits()}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text("Compare by")
        label = st.selectbox(
            "Compare by", list(by_label), label_visibility="collapsed", key="by", bind="query-params", width=320
        )
    return by_label[label]


def _show_report(reader: Reader, report: Report) -> None:
    chosen, choice = {}, report.choice
    if choice and (options := cached(reader, (report.name, choice.name), lambda: choice.options(reader))):
        chosen[choice.name] = st.selectbox(choice.label, options, width=choice.width)
    frame = cached(reader, (report.name, chosen), lambda: report.data(reader, **chosen))
    about = " ".join([*map(str, chosen.values()), filters_in_brief(reader.filters)])
    show_chart(report, frame, bool(reader.filters.simulated), about)


def show_chart(
    report: Report,
    frame: pl.DataFrame,
    simulated: bool = False,
    about: str = "",
    on_select: Callable[[], None] | None = None,
) -> None:
    """The report's finding, its chart or table, and then its method behind a fold beside its download.

    `about` names the games in the download's name. `on_select` finds the selection in the session under `report.name`.
    """
    st.subheader(f"{report.title} (simulated)" if simulated else report.title, anchor=False)
    if frame.is_empty():
        st.info(plain(report.empty))
        return
    if report.finding:
        show_finding(report.name, report.finding(frame))
    if report.chart is None:
        show_table(frame)
    else:
        chart = report.chart(frame)
        selecting: dict[str, Any] = {"on_select": on_select, "key": report.name} if on_select else {}
        with st.container(key=f"plot-{'panels-' if isinstance(chart, alt.FacetChart) else ''}{report.name}"):
            st.altair_chart(chart, width="stretch", alt=report.title, **selecting)
    if report.summary:
        show_table(report.summary(frame))
    with st.container(horizontal=True):
        st.expander(METHOD).markdown(report.explanation)
        download(report.name, frame, simulated=simulated, about=about)


def show_finding(name: str, sentence: str) -> None:
    with st.container(key=f"finding-{name}"):
        st.markdown(f"**{plain(sentence)}**")


def show_table(frame: pl.DataFrame) -> None:
    """A frame with plain headings, shares as percentages, and a link for each `game_id`."""
    columns: dict[str, Any] = {}
    shown = titled(frame).with_columns(("games?game=" + pl.col("^game_id$")).name.keep())
    for name, kind in frame.schema.items():
        heading = name[0].upper() + name[1:].replace("_", " ")
        if name == "game_id":
            columns[name] = st.column_config.LinkColumn("Game", display_text="Open")
        elif kind == pl.Date:
            columns[name] = st.column_config.DateColumn(heading, format="YYYY-MM-DD")
        elif kind.is_numeric():
            columns[name] = st.column_config.NumberColumn(heading, format="percent" if "share" in name else "localized")
        elif name == "mode":  # Left to itself, the table would cut a name that is much longer than the others.
            letters = max(map(len, shown[name].drop_nulls()), default=0)
            columns[name] = st.column_config.TextColumn(heading, width=30 + 6 * letters)
        else:
            columns[name] = heading
    st.dataframe(shown, hide_index=True, column_config=columns, placeholder="")


def download(
    name: str, frame: pl.DataFrame, label: str = "Download CSV", simulated: bool = False, about: str = ""
) -> None:
    """A button that saves `frame` as NAME-ABOUT.csv. The file is written only once it is pressed."""
    file = file_name(name, about, simulated) + ".csv"
    download_button(label, partial(csv_bytes, frame), file, "text/csv", key=f"download-{name}")


def file_name(name: str, about: str, simulated: bool) -> str:
    """Without its ending. `about` may be users' text, of which only letters and digits are kept."""
    words = [name, *re.findall(r"\w+", about.lower()[:_LONGEST_ABOUT])]
    return "-".join([*words, "simulated"] if simulated else words)

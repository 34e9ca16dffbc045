"""An analysis page, and a report on one: its finding, chart, games, method and downloads."""

import json
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import polars as pl
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from meld_engine.wording import count
from meld_lab import catalogue, progress
from meld_lab.exchange.spreadsheet import csv_bytes
from meld_lab.reports import images
from meld_lab.reports.breakdown import can_split
from meld_lab.reports.charts.bars import CLICKED
from meld_lab.reports.charts.flows import PICKED
from meld_lab.reports.picking import house_ruled
from meld_lab.reports.report import Cell, Report, games_behind
from meld_lab.reports.splits import splits, titled
from meld_lab.store.connection import storage_errors
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui.context import store
from meld_lab.ui.empty import explain_no_games, mark_games, note_columns
from meld_lab.ui.filters import set_filter, sidebar_filters
from meld_lab.ui.views import chart_spec, data_of, has_data, view_of
from meld_lab.ui.widgets import download_button, plain, set_url, url_choice

adding_up = partial(st.spinner, "Adding up the games.", show_time=True)
"""It shows after half a second."""
METHOD = "How this is worked out"
_GAMES_LISTED = 200
_LONGEST_ABOUT = 60
"""Characters. At up to three bytes each, a file's name stays within the usual 255."""


@contextmanager
def analysis_page(title: str, **settled: bool) -> Iterator[Reader]:
    """A page's heading and filters, and a reader of the games that they pick. Stops the page if there are none.

    `settled` is passed on to `sidebar_filters`.
    """
    top = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    top.header(title, anchor=False, width="content")
    with reading(sidebar_filters(**settled)) as reader:
        if not reader.count():
            explain_no_games(reader)
            st.stop()
        with top:
            mark_games(reader.filters, marked="proposals" not in settled)
        with adding_up():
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


def mark_house_rules(reader: Reader, modes: Sequence[str] = ()) -> None:
    """Above figures that cannot keep games with a house rule apart: say what became of them."""
    if games := reader.cached(("house rules", modes), lambda: house_ruled(reader, modes)):
        pooled, those = reader.filters.house_rules == "pooled", f"{count(games, 'game')} with a house rule"
        note, button = note_columns()
        if pooled:
            note.info(f"Counted together with the written rules here: {those}.")
            button.button("Leave house rules out", on_click=set_filter, args=("house_rules",))
        else:
            note.info(f"Left out here, so as not to mix them with the written rules: {those}.")
            button.button("Count them too", on_click=set_filter, args=("house_rules", "1"))


def open_tab(labels: Sequence[str]) -> str:
    """Draw tabs and return the open one's label, so that only its reports are computed. It lives in the URL."""
    st.tabs(labels, key="view", bind="query-params")
    return str(st.session_state["view"])


def open_tab_of(reader: Reader, tabs: Mapping[str, Sequence[str]]) -> Sequence[str]:
    """Draw the first tab, and those others in which a report has anything to show. Returns the open one's reports."""
    filled = [label for place, (label, names) in enumerate(tabs.items()) if not place or has_data(reader, names)]
    return tabs[open_tab(filled) if len(filled) > 1 else filled[0]]


def show_reports(reader: Reader, names: Sequence[str]) -> None:
    """Those that have anything to show; or, if none has, what to do about the first. A measure can be split."""
    reports = [catalogue.report_named(name) for name in names]
    if any(report.pools_rules for report in reports):
        mark_house_rules(reader)
    shown = False
    for report in reports:
        try:
            with storage_errors(store().path):
                if data_of(reader, report).height:
                    show_report(reader, report, splitting=True)
                    shown = True
        except Exception as error:  # One faulty report must not hide the others.
            logging.exception("The report %s failed.", report.name)
            st.error(plain(f"“{report.title}” could not be shown: {error}"))
    if not shown:
        st.info(plain(reports[0].empty))


def show_report(reader: Reader, report: Report, splitting: bool = False) -> None:
    """With the lists that choose what it shows, which live in the URL."""
    heading = st.container(horizontal=True, vertical_alignment="center")
    title, key = heading.empty(), report.name
    with heading:
        whole = catalogue.breakdown_named(key) if splitting and key not in catalogue.fixed() else None
        if whole and not whole.splits:
            offered = {name: f"By {each.label}" for name, each in splits().items() if can_split(whole.metric, each)}
            if by := url_choice("Split by", "by", offered, key, optional=True):
                report = catalogue.report_named(f"{key}-by-{by}")
        view = view_of(reader, report, lambda label, name, options, width: url_choice(label, name, options, key, width))
    show_chart(report, view.frame, bool(reader.filters.simulated), view.about, reader, title, view.whole_table)


def show_chart(
    report: Report,
    frame: pl.DataFrame,
    simulated: bool,
    about: Sequence[str],
    reader: Reader | None = None,
    title: DeltaGenerator | None = None,
    whole_table: pl.DataFrame | None = None,
) -> None:
    """The report's finding, its chart or table, and then its method behind a fold beside its downloads.

    `about` says which games these are. With their `reader`, a click on the chart lists those behind it.
    """
    (title or st).subheader(plain(report.title) + " (simulated)" * simulated, anchor=False)
    if frame.is_empty():
        st.info(plain(report.empty))
        return
    if report.finding:
        show_finding(report.name, report.finding(frame))
    if report.chart is None:
        show_table(frame)
    else:
        with st.container(key=f"plot-{report.name}"):
            spec = chart_spec(report, frame, about, reader)
            st.vega_lite_chart(spec=spec, width="stretch", alt=report.title, **_clickable(report, reader))
    with st.container(horizontal=True):
        st.expander(METHOD).markdown(report.explanation)
        if (
            reader
            and report.games
            and st.button("List the games", f"games-{report.name}", icon=":material/list:", help="Or click the chart.")
        ):
            st.session_state["clicked"] = report.name, _shown_cell(report, frame), "The whole chart"
        if report.chart:
            image = partial(_image, report, frame, simulated, about, reader.filters if reader else None)
            file = file_name(report.name, " ".join(about), simulated) + ".png"
            download_button("Save image", image, file, "image/png", key=f"image-{report.name}")
        download(report.name, frame if whole_table is None else whole_table, simulated=simulated, about=" ".join(about))
    if reader and report.games and st.session_state.get("clicked", [None])[0] == report.name:
        _, cell, clicked = st.session_state.pop("clicked")
        _list_games(report.games(reader, cell), clicked, reader)


def _clickable(report: Report, reader: Reader | None) -> dict[str, Any]:
    """A click on a word follows it, and any other asks for games. It renews the chart, so it can be repeated."""
    if not (reader and report.games):
        return {}
    state = st.session_state
    key = f"chart-{report.name}-{state.get('clicks', 0)}"

    def clicked() -> None:
        selection, state["clicks"] = state[key]["selection"], state.get("clicks", 0) + 1
        cell, word = ((selection.get(name) or [{}])[0] for name in (CLICKED, PICKED))
        if cell.get("cell"):
            state["clicked"] = report.name, json.loads(cell["cell"]), cell["about"]
        elif word.get("word"):
            set_url(word=word["word"])

    return {"key": key, "on_select": clicked}


def _shown_cell(report: Report, frame: pl.DataFrame) -> Cell:
    columns = [*["mode"] * (report.one_mode and not report.draws_every_mode), *(report.panel or ())[:1]]
    return {str(name): frame[str(name)][0] for name in columns}


@st.dialog("The games behind it", width="large")
def _list_games(games: pl.DataFrame, clicked: str, reader: Reader) -> None:
    first = f" These are the first {_GAMES_LISTED}." if games.height > _GAMES_LISTED else ""
    st.text(f"{clicked}. {count(games.height, 'simulated game' if reader.filters.simulated else 'game')}.{first}")
    show_table(games_behind(reader, games.head(_GAMES_LISTED)))


def _image(
    report: Report, frame: pl.DataFrame, simulated: bool, about: Sequence[str], filters: Filters | None
) -> bytes:
    """It is drawn when its button is pressed, long after the page's reader has closed."""
    assert report.chart and report.finding
    counted = []
    if filters:
        with Reader.of(store(), filters) as reader:
            counted = [
                count(
                    report.games(reader, _shown_cell(report, frame)).height if report.games else reader.count(), "game"
                )
            ]
    caption = [*[images.SIMULATED] * simulated, report.title, *counted, *(about or ["no filters"])]
    return images.png(report.chart(frame), report.finding(frame), caption)


def show_finding(name: str, sentence: str) -> None:
    with st.container(key=f"finding-{name}"):
        st.markdown(f"**{plain(sentence)}**")


def show_table(frame: pl.DataFrame, **options: Any) -> Any:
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
    return st.dataframe(shown, hide_index=True, column_config=columns, placeholder="", **options)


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

"""Players' comments and the facilitator's notes, as lists."""

from datetime import UTC
from typing import Any
from urllib.parse import quote

import polars as pl
import streamlit as st

from meld_lab.reports.picking import filters_in_words
from meld_lab.reports.questions.records import COMMENTS, NOTES
from meld_lab.reports.report import Report
from meld_lab.reports.splits import titled
from meld_lab.store.reader import Reader
from meld_lab.ui.reports import download
from meld_lab.ui.views import data_of
from meld_lab.ui.widgets import local_time, plain

_SHOWN = 30


def show_comments(reader: Reader) -> None:
    comments = _begin(reader, COMMENTS)
    for row in _first(comments):
        _show(plain(row["comment"]), row, str(row["day"]), row["playtest"], row["mode"] or "On the evening")
    _end(reader, COMMENTS, comments)


def show_notes(reader: Reader) -> None:
    notes = _begin(reader, NOTES)
    if tags := notes["tag"].drop_nulls().unique().sort().to_list():
        tag = st.pills("Tag", tags, key="tag", bind="query-params", label_visibility="collapsed")
        notes = notes.filter(tag=tag) if tag else notes
    for row in _first(notes):
        written = local_time(row["written_utc"].replace(tzinfo=UTC))
        badge = f":gray-badge[{plain(row['tag'])}] " if row["tag"] else ""
        _show(
            badge + plain(row["note"]),
            row,
            written,
            row["playtest"],
            row["mode"],
            row["round"] and f"Round {row['round']}",
        )
    _end(reader, NOTES, notes)


def _begin(reader: Reader, report: Report) -> pl.DataFrame:
    frame = data_of(reader, report)
    st.subheader(f"{report.title} (simulated)" if reader.filters.simulated else report.title, anchor=False)
    if frame.is_empty():
        st.info(report.empty)
    else:
        st.caption(report.explanation)
    return frame


def _first(frame: pl.DataFrame) -> list[dict[str, Any]]:
    return titled(frame.head(_SHOWN).fill_null("")).to_dicts()


def _show(markdown: str, row: dict[str, Any], *about: str | None) -> None:
    link = f" · [Open the game](games?game={quote(row['game_id'], safe='')})" if row["game_id"] else ""
    st.markdown(f"{markdown}  \n:small[{plain(' · '.join(filter(None, about)))}{link}]")


def _end(reader: Reader, report: Report, frame: pl.DataFrame) -> None:
    if frame.height > _SHOWN:
        st.caption(f"These are the latest {_SHOWN}. The download has all {frame.height:,}.")
    if frame.height:
        download(report.name, frame, simulated=bool(reader.filters.simulated), about=" ".join(filters_in_words(reader)))

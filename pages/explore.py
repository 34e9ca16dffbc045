"""The designer's own question: a measure, split by one or two things. It is `q` in the URL, as a report's name."""

from dataclasses import replace
from typing import NamedTuple

import polars as pl
import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab import catalogue
from meld_lab.exchange.export import select
from meld_lab.reports.breakdown import Breakdown, can_split
from meld_lab.reports.measures import MEASURES
from meld_lab.reports.splits import splits
from meld_lab.store.reader import Reader
from meld_lab.ui.reports import analysis_page, download, show_report, show_reports
from meld_lab.ui.widgets import plain, set_url


class ReadyMade(NamedTuple):
    question: str
    reports: tuple[str, ...] = ()
    """Without any, its name is that of a measure under a split."""
    proposals: bool = False


COMMON = {
    "timeouts-by-player": ReadyMade("Who times out?"),
    "seconds-to-answer-by-previous": ReadyMade("Faster after a miss?"),
    "ratings-by-odd-one-out": ReadyMade("Bonus or Replace: more fun?"),
    "dead-seeds": ReadyMade("Which Seeds are dead?", ("audit-seeds",)),
    "dragging": ReadyMade("Which games dragged?", ("longest-games",)),
}
OTHERS = {
    "speed": ReadyMade("Does the faster typist win?", ("audit-faster-typist",)),
    "order": ReadyMade("Does the seat or the turn order matter?", ("audit-seats", "audit-turn-order")),
    "why-refused": ReadyMade("Why are words refused?", ("refusals", "theme-rulings")),
    "burned": ReadyMade("Do players want used words?", ("audit-burned-by-round", "audit-burned-words")),
    "made-up": ReadyMade("Do players make words up?", ("audit-made-up-words", "audit-made-up-players")),
    "medium": ReadyMade("Medium: when do pairs match?", ("medium-attempts", "medium-and-classic")),
    "medium-scores": ReadyMade("Medium: what do pairs score?", ("medium-pairs", "medium-cooperative")),
    "rulings": ReadyMade("Medium: how often does the table rule?", ("medium-rulings", "medium-ruling-examples")),
    "pair-matches-by-mode": ReadyMade("Proposals: do they change the chance of a match?", proposals=True),
    "daily": ReadyMade("Proposals: where did the day's Seed lead?", ("daily-paths", "daily-days"), True),
    "chains": ReadyMade("Proposals: how long do chains grow?", ("chain-lengths",), True),
}
FIELDS = ("measure", "first_split", "second_split")
SQL_SECONDS, SQL_CHARACTERS = 10, 10_000
state = st.session_state


def ask(name: str | None) -> None:
    set_url(q=name, show=None, by=None)


def ask_as_chosen() -> None:
    """A split that the new measure cannot take is dropped."""
    metric = next(each for each in MEASURES if each.name == (state["measure"] or MEASURES[0].name))
    chosen = [splits()[name] for name in dict.fromkeys(state.get(field) for field in FIELDS[1:]) if name]
    name = Breakdown(metric, tuple(each for each in chosen if can_split(metric, each))).name
    set_url(q=f"{name}-by-mode" if name in catalogue.fixed() else name, by=None)


def pickers(asked: str, breakdown: Breakdown | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        state["common"] = asked if asked in COMMON else None
        st.pills(
            "Ready-made questions",
            COMMON,
            format_func=lambda name: COMMON[name].question,
            key="common",
            on_change=lambda: ask(state["common"] or asked),
            label_visibility="collapsed",
        )
        named = {each.question: name for name, each in OTHERS.items()}
        st.menu_button("More", named, key="other", type="tertiary", on_click=lambda: ask(named[state["other"]]))
    chosen = [breakdown.metric.name, *(each.name for each in breakdown.splits)] if breakdown else []
    state.update(dict(zip(FIELDS, [*chosen, None, None, None], strict=False)))
    measures = {each.name: each.title for each in MEASURES}
    offered = {
        name: each.label[0].upper() + each.label[1:]
        for name, each in splits().items()
        if not breakdown or can_split(breakdown.metric, each)
    }
    lists = ("Measure", measures, "Pick one"), ("Split by", offered, "Mode alone"), ("And by", offered, "Nothing else")
    for column, field, (label, options, unset) in zip(st.columns(3), FIELDS, lists, strict=True):
        column.selectbox(label, options, None, options.__getitem__, field, on_change=ask_as_chosen, placeholder=unset)


def sql_box(reader: Reader, start: str) -> None:
    with st.form("sql", border=False):
        about = "It reads the exported tables of the chosen games: `log` has a row a turn. It can change nothing."
        query = st.text_area("Query", start, "content", SQL_CHARACTERS, f"sql {start}", help=about)
        if not st.form_submit_button("Run", type="primary"):
            return
    try:
        found = select(reader, query, SQL_SECONDS)
    except MeldError as error:
        st.error("The query did not run.")
        st.code(str(error), None, wrap_lines=True)
        return
    flat = (pl.String, pl.Boolean, pl.Date, pl.Datetime, pl.Time, pl.Null)
    others = [name for name, kind in found.schema.items() if not (kind.is_numeric() or kind in flat)]
    found = found.with_columns(pl.Series(name, [str(each) for each in found[name].to_list()]) for name in others)
    st.caption(count(found.height, "row") + ", from simulated games" * bool(reader.filters.simulated))
    st.dataframe(found, hide_index=True, placeholder="")
    download("query", found, simulated=bool(reader.filters.simulated))


asked = st.query_params.get("q", MEASURES[0].name)
ready = (COMMON | OTHERS).get(asked, ReadyMade(""))
with analysis_page("Explore", **({"proposals": True} if ready.proposals else {})) as reader:
    try:
        breakdown = None if ready.reports else catalogue.breakdown_named(asked)
    except MeldError:
        breakdown = None
    pickers(asked, breakdown)
    if breakdown:
        show_report(reader, replace(breakdown.report(), name=asked, proposals_first=ready.proposals))
    elif ready.reports:
        show_reports(reader, ready.reports)
    else:
        st.warning(plain(f"The address asks for “{asked[:80]}”, which is no question. Pick one above."))
    if "audit-seeds" in ready.reports:
        st.markdown("[Words](words) lists every Seed, and can retire the dead ones.")
    with st.expander("Ask in SQL"):
        sql_box(reader, (breakdown or Breakdown(MEASURES[0])).starter)

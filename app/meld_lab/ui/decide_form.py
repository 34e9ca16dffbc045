"""On an open card: deciding it, reopening it, and its history."""

from collections.abc import Mapping

import streamlit as st

from meld_engine.settings import Value
from meld_lab.decisions import render
from meld_lab.decisions.card import NumberCard, QuestionCard
from meld_lab.decisions.deciding import Choice, decide, reopen, sizes_of
from meld_lab.decisions.finding import Finding
from meld_lab.store.decisions import BASES, MAX_REASON
from meld_lab.store.reader import Filters
from meld_lab.ui.context import store
from meld_lab.ui.draft import number_box
from meld_lab.ui.widgets import errors_shown, plain


def show_deciding(finding: Finding, filters: Filters, demo: bool) -> None:
    key = f"decide-{finding.card.name}-{demo}-{len(finding.history)}"  # Each entry starts the fields afresh.
    if demo:
        st.caption(
            "Here a decision is part of the demo and changes no default. Remove the demo games to decide for real."
        )
    if finding.decision is None:
        with st.container(border=True):
            _decide(finding, filters, demo, key)
    else:
        with st.expander("Change or reopen the decision", expanded=finding.contradicted):
            _decide(finding, filters, demo, key)
    if finding.history:
        with st.expander("History, with the evidence as it stood"):
            st.html(render.history_html(finding))


def _decide(finding: Finding, filters: Filters, demo: bool, key: str) -> None:
    card, standing = finding.card, finding.decision
    kept = standing if not finding.contradicted else None
    offered = {size: kept.value_for(size) if kept else finding.value_for(size) for size in sizes_of(card)}
    by_size = bool(offered) and st.toggle("A value for each room size", len(set(offered.values())) > 1, f"{key}-sizes")
    general = kept.value_for(None) if kept else finding.main.value
    value: Value | Mapping[int, Value] = general
    with st.form(key, border=False, enter_to_submit=False):
        refusal = st.empty()  # Below the button, a laptop's screen would hide it.
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if isinstance(card, QuestionCard):
                options = list(card.options)
                index = options.index(general) if general in options else 0
                value = st.selectbox("Your decision", options, index, card.say, f"{key}-value", filter_mode=None)
            elif isinstance(card, NumberCard) and by_size:
                value = {size: _number(card, f"{size} players", each, key, 76) for size, each in offered.items()}
            elif isinstance(card, NumberCard):
                value = _number(card, f"Your decision ({card.unit})", general, key, 220)
            settled = finding.settled and finding.main.settled
            basis = st.radio("By", BASES, 0 if settled else 1, key=f"{key}-basis", horizontal=True, width="content")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            reason = st.text_input(
                "Reason", max_chars=MAX_REASON, key=f"{key}-reason", placeholder="Needed for a decision by judgement"
            )
            deciding = st.form_submit_button("Decide", type="primary")
            reopening = standing and st.form_submit_button("Reopen", help="The written rule is the default again.")
    with refusal, errors_shown():
        if deciding:
            decide(store(), finding, Choice(value, basis, reason), filters, demo)
        elif standing and reopening:
            reopen(store(), standing, reason)
        if deciding or reopening:
            st.rerun()


def _number(card: NumberCard, label: str, value: Value, key: str, width: int) -> Value:
    """None if it is no whole number."""
    with st.container(width=width):
        hint = plain(f"{card.limits[0]} to {card.limits[1]}; written: {card.written}") if width > 100 else ""
        typed = number_box(label, int(value or 0), f"{key}-{label}", hint)
    return typed if isinstance(typed, int) else None

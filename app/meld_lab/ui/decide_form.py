"""On an open card: deciding it, reopening it, and its history."""

import streamlit as st

from meld_engine.settings import MAX_TEXT, Setting, Value
from meld_engine.wording import listed
from meld_lab.decisions import render
from meld_lab.decisions.board import Board
from meld_lab.decisions.card import Card, QuestionCard
from meld_lab.decisions.comparison import ComparisonCard
from meld_lab.decisions.deciding import Choice, decide, implied, reopen
from meld_lab.decisions.evidence import Answer
from meld_lab.decisions.finding import Finding
from meld_lab.store.decisions import MAX_REASON
from meld_lab.store.reader import Filters
from meld_lab.ui.context import store
from meld_lab.ui.draft import number_box
from meld_lab.ui.widgets import errors_shown, plain


def show_deciding(finding: Finding, found: Board, filters: Filters) -> None:
    if found.demo:
        st.caption(
            "Here a decision is part of the demo and changes no default. Remove the demo games to decide for real."
        )
    if finding.decision is None:
        with st.container(border=True):
            _decide(finding, found, filters)
    else:
        with st.expander("Change or reopen the decision", expanded=finding.contradicted):
            _decide(finding, found, filters)
    if finding.history:
        with st.expander("History, with the evidence as it stood"):
            st.html(render.history_html(finding))


def _decide(finding: Finding, found: Board, filters: Filters) -> None:
    card, standing = finding.card, finding.decision
    kept = standing is not None and not finding.contradicted
    offered = {guess.players or 0: guess.current if kept else guess.value for guess in finding.guesses}
    general = offered[finding.main.players or 0]
    # The fields start afresh whenever the card offers something else, as after a new aim or a decision.
    key = f"decide {card.name} {found.demo} {len(finding.history)} {list(offered.values())}"
    by_size = bool(card.sizes) and st.toggle(
        "A value for each room size", len(set(offered.values())) > 1, f"{key} sizes"
    )
    with st.form(key, border=False, enter_to_submit=False):
        refusal = st.empty()  # Below the button, a laptop's screen would hide it.
        with st.container(horizontal=True, vertical_alignment="bottom"):
            choice = _by_size(card, offered, key) if by_size else _for_all_sizes(card, general, key)
        if isinstance(card, ComparisonCard) and (others := implied(card, "b", found.decisions)):
            st.caption(
                plain(f"This stops the comparison, and also decides: {listed([each.title for each, _ in others])}.")
            )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            reason = st.text_input("Reason (optional)", max_chars=MAX_REASON, key=f"{key} reason")
            deciding = st.form_submit_button("Decide", type="primary")
            reopening = standing and st.form_submit_button("Reopen", help="The written rule is the default again.")
    with refusal, errors_shown():
        if deciding:
            decide(store(), finding, choice, reason, filters, found.demo)
        elif standing and reopening:
            reopen(store(), standing, reason)
        if deciding or reopening:
            st.rerun()


def _by_size(card: Card, offered: dict[int, Answer], key: str) -> Choice:
    [setting] = card.sets.values()
    return {
        size: _field(setting, f"{size} players", card.assigned(each)[setting.name], key, 76)
        for size, each in offered.items()
    }


def _for_all_sizes(card: Card, offered: Answer, key: str) -> Answer:
    """A field for each of the card's settings, which takes any legal value; or else a list of its options."""
    settings, values = list(card.sets.values()), card.assigned(offered)
    if isinstance(card, QuestionCard) and not any(each.limits or each.default is None for each in settings):
        options = list(dict.fromkeys([*card.options, *(value for each in settings for value in each.choices)]))
        index = options.index(offered) if offered in options else 0
        return st.selectbox("Your decision", options, index, card.say, f"{key} value", filter_mode=None)
    typed = tuple(_field(each, each.label, values[each.name], key, 240) for each in settings)
    return typed if card.also_sets else typed[0]


def _field(setting: Setting, label: str, value: Value, key: str, width: int) -> Value:
    with st.container(width=width):
        if not setting.limits:
            return st.text_input(label, str(value or ""), MAX_TEXT, f"{key} {label}", help=setting.help)
        hint = f"{setting.help} From {setting.limits[0]} to {setting.limits[1]}; written: {setting.default}."
        typed = number_box(label, int(value or 0), f"{key} {label}", plain(hint) if width > 100 else "")
    return typed if isinstance(typed, int) else str(typed)

"""An open row of the Decision board: its evidence, its decision, its preset and its aim."""

import streamlit as st

from meld_lab.decisions import render, wording
from meld_lab.decisions.aims import Aim, set_aim
from meld_lab.decisions.board import Board, save_guess, to_try
from meld_lab.decisions.comparison import ComparisonCard
from meld_lab.decisions.finding import Finding
from meld_lab.reports.style import mode_title
from meld_lab.store.reader import Filters
from meld_lab.ui.comparisons import show_comparison
from meld_lab.ui.context import store
from meld_lab.ui.decide_form import show_deciding
from meld_lab.ui.widgets import errors_shown, plain


def show_card(finding: Finding, found: Board, filters: Filters) -> None:
    st.html(render.card_html(finding))
    if finding.fault:
        return
    with st.container():
        show_deciding(finding, found, filters)
    if isinstance(finding.card, ComparisonCard):
        show_comparison(finding.card.experiment, filters)
        return
    with st.container():  # It keeps the fold below in its place, and so open, when a message comes and goes.
        _save_preset(finding)
    with st.expander("Edit the aim"):
        _edit_aim(finding, found.demo)


def _save_preset(finding: Finding) -> None:
    card, guesses = finding.card, {guess.players: guess for guess in to_try(finding)}
    if not guesses:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        guess = guesses.get(finding.main.players) or next(iter(guesses.values()))
        if guess.players:
            sizes, named = list(guesses), "For {} players".format
            size = st.selectbox(
                "Room size", sizes, sizes.index(guess.players), named, label_visibility="collapsed", width=170
            )
            guess = guesses[size]
        saving = st.button(plain(f"Save as a preset: {card.label(guess.value)}"))
    if saving:
        presets = save_guess(store(), finding, guess)
        modes = ", ".join(mode_title(preset.mode) for preset in presets)
        st.success(
            plain(f"Saved “{presets[0].name}” for {modes}. Choose it on the Play page, or in an A/B comparison.")
        )


def _edit_aim(finding: Finding, demo: bool) -> None:
    card, aim = finding.card, finding.aim
    scale = 100.0 if card.measure.scale == "share" else 1.0

    def field(label: str, value: float | None) -> str:
        """The key of a field that shows this value. Only a field whose default is empty can be cleared."""
        st.session_state.setdefault(key := f"aim {card.name} {demo} {label} {aim}", value)
        return key

    def edge(label: str, value: float | None, least: float = 0, most: float = 100) -> float | None:
        key = field(label, None if value is None else round(value * scale, 6))
        typed = st.number_input(label, float(least), float(most), None, 0.5, "%g", key, placeholder="No limit")
        return None if typed is None else typed / scale

    low: float | None
    with st.form(f"aim-{card.name}", border=False):
        with st.container(horizontal=True):
            if card.rated:
                label = "The alternative must be rated higher by more than (marks)"
                margin = edge(label, 0 - (aim.low or 0), -4, 4)
                low, high = 0 - (margin or 0), None
            elif card.section == "modes":
                low, high = edge("Ship it at this mark for fun, or more", aim.low, 1, 5), None
            else:
                unit = f" ({card.measure.suffix.strip()})" if card.measure.suffix else ""
                low, high = edge(f"At least{unit}", aim.low), edge(f"At most{unit}", aim.high)
        with st.container(horizontal=True):
            saving = st.form_submit_button("Save the aim", type="primary")
            resetting = st.form_submit_button("Reset", help=f"To the starting aim: {wording.aim_text(card, card.aim)}")
    if saving or resetting:
        with errors_shown():
            set_aim(store(), card.name, Aim(low, high) if saving else None, demo)
            st.rerun()

"""The Decision board on a page: a row a card, which opens to its evidence, its decision, its preset and its aim."""

import streamlit as st

from meld_lab.decisions import render, reports, wording
from meld_lab.decisions.aims import Aim, set_aim
from meld_lab.decisions.board import board, save_guess, to_try
from meld_lab.decisions.finding import Finding
from meld_lab.paths import PAGES
from meld_lab.reports.style import mode_title
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui.context import store
from meld_lab.ui.decide_form import show_deciding
from meld_lab.ui.empty import explain_no_games, mark_games
from meld_lab.ui.filters import filters_in_brief, sidebar_filters
from meld_lab.ui.reports import cached, download, reading
from meld_lab.ui.widgets import errors_shown, plain, set_url


def show_board(title: str, page: str) -> None:
    """The cards that say that they are on this page. The open one is `card` in the URL."""
    filters = sidebar_filters()
    with reading(filters) as reader:
        found = cached(reader, ("board", page), lambda: board(reader, page))
    about = filters_in_brief(filters)
    st.html(render.style())
    with st.container(horizontal=True, vertical_alignment="center", key="board-heading"):
        st.header(f"{title} (simulated)" if found.simulated else title, anchor=False, width="content")
        st.caption(f"{found.scope} Open a row to decide it.")
        with st.popover("CSV", icon=":material/download:"):
            download("recommendations", reports.recommendations(found), "Best guesses as CSV", found.simulated, about)
            download("decisions", reports.decisions(found), "Evidence as CSV", found.simulated, about)
        if st.button("Open the rulebook", icon=":material/menu_book:"):
            st.switch_page(PAGES / "rulebook.py")
    with st.container(key="board", gap=None):
        st.html(render.row_html(None))
        for finding in found.findings:
            name = finding.card.name
            with st.container(key=f"card-{name}", gap=None):
                if st.button(finding.card.title, f"open-{name}", type="tertiary", width="stretch"):
                    st.query_params["card"] = name
                st.html(render.row_html(finding))
        st.html(render.written_rows_html())
    if any("Arena" in finding.card.title for finding in found.findings):
        st.caption(wording.arena())
    mark_games(filters)
    if not found.games:
        with Reader.of(store(), filters) as reader:
            explain_no_games(reader)
    for finding in found.findings:
        if finding.card.name == st.query_params.get("card"):
            dialog = st.dialog(finding.card.title, width="large", on_dismiss=lambda: set_url(card=None))
            dialog(show_card)(finding, filters, found.demo)


def show_card(finding: Finding, filters: Filters, demo: bool) -> None:
    st.html(render.card_html(finding))
    if finding.fault:
        return
    with st.container():
        show_deciding(finding, filters, demo)
    with st.container():  # It keeps the fold below in its place, and so open, when a message comes and goes.
        _save_preset(finding)
    with st.expander("Edit the aim"):
        _edit_aim(finding)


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
        saving = st.button(f"Save as a preset: {card.label(guess.value)}")
    if saving:
        presets = save_guess(store(), finding, guess)
        modes = ", ".join(mode_title(preset.mode) for preset in presets)
        st.success(
            plain(f"Saved “{presets[0].name}” for {modes}. Choose it on the Play page, or in an A/B comparison.")
        )


def _edit_aim(finding: Finding) -> None:
    card, aim = finding.card, finding.aim
    scale = 100.0 if card.measure.scale == "share" else 1.0

    def field(label: str, value: float | None) -> str:
        """The key of a field that shows this value. Only a field whose default is empty can be cleared."""
        st.session_state.setdefault(key := f"aim {card.name} {label} {aim}", value)
        return key

    def edge(label: str, value: float | None, least: float = 0, most: float = 100) -> float | None:
        key = field(label, None if value is None else round(value * scale, 6))
        typed = st.number_input(label, float(least), float(most), None, 0.5, "%g", key, placeholder="No limit")
        return None if typed is None else typed / scale

    with st.form(f"aim-{card.name}", border=False):
        with st.container(horizontal=True):
            if card.rated:
                label = "The alternative must be rated higher by more than (marks)"
                margin = edge(label, None if aim.low is None else -aim.low, -4, 4)
                low, high = None if margin is None else -margin, aim.high
            else:
                unit = f" ({card.measure.suffix.strip()})" if card.measure.suffix else ""
                low, high = edge(f"At least{unit}", aim.low), edge(f"At most{unit}", aim.high)
        with st.container(horizontal=True):
            saving = st.form_submit_button("Save the aim", type="primary")
            resetting = st.form_submit_button("Reset", help=f"To the starting aim: {wording.aim_text(card, card.aim)}")
    if saving or resetting:
        with errors_shown():
            set_aim(store(), card.name, Aim(low, high) if saving else None)
            st.rerun()

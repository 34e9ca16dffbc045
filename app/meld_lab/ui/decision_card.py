"""A card of the Decision board with its two controls: saving its proposal, and editing its aim."""

from contextlib import nullcontext

import streamlit as st

from meld_lab.decisions.aims import Aim, set_aim
from meld_lab.decisions.board import save_proposal
from meld_lab.decisions.card import Default, Finding
from meld_lab.decisions.render import card_html
from meld_lab.reports.style import VENUES, mode_title
from meld_lab.store.reader import Filters, Reader
from meld_lab.ui.context import store
from meld_lab.ui.widgets import errors_shown, plain


def show_card(finding: Finding, simulated: bool) -> None:
    st.html(card_html(finding))
    proposal, name = finding.proposal, finding.card.name
    can_save = proposal is not None and proposal.settings is not None
    with st.container(horizontal=True) if can_save else nullcontext():
        saving = False
        if proposal and can_save:
            urged = finding.verdict == "change"
            label = "Save as a preset" if urged else f"Save {proposal.label} as a preset to try"
            saving = st.button(label, key=f"save-{name}", type="primary" if urged else "secondary")
        if st.button("Edit the aim", key=f"edit-{name}"):
            _edit_aim(finding)
    if saving:
        presets = save_proposal(store(), finding, simulated)
        modes = ", ".join(mode_title(preset.mode) for preset in presets)
        st.success(
            plain(f"Saved “{presets[0].name}” for {modes}. Choose it on the Play page, or in an A/B comparison.")
        )


@st.dialog("Edit the aim")
def _edit_aim(finding: Finding) -> None:
    card, aim = finding.card, finding.aim
    scale = 100.0 if card.measure.scale == "share" else 1.0
    least, most = (-4.0, 4.0) if card.signed else (0.0, 100.0)
    unit = card.measure.suffix.strip() or "marks"
    with st.form(f"aim-{card.name}", border=False):
        st.markdown(f"**{card.title}** · {card.measure.label}")
        edges = []
        for column, label, edge in zip(st.columns(2), ("At least", "At most"), (aim.low, aim.high), strict=True):
            value = None if edge is None else round(edge * scale, 6)
            typed = column.number_input(f"{label} ({unit})", least, most, value, 0.5, "%g", placeholder="No limit")
            edges.append(None if typed is None else typed / scale)
        judged = None
        if isinstance(card, Default):
            judged = st.number_input(
                f"Current {card.setting.label}",
                *card.limits,
                value=aim.judged,
                placeholder=f"The rulebook's: {card.setting.default}",
                help="Once you have adopted a new default, enter it here to have the card judge that.",
            )
        with st.container(horizontal=True):
            saving = st.form_submit_button("Save", type="primary")
            resetting = st.form_submit_button(f"Reset to {card.aim_text(card.aim)}")
    if saving or resetting:
        with errors_shown():
            set_aim(store(), card.name, Aim(edges[0], edges[1], judged) if saving else None)
            st.rerun()


def filters_in_words(filters: Filters) -> str:
    """Which games were counted, for a report that is read away from the sidebar."""
    with Reader.of(store(), filters) as reader:
        playtests = reader.query("SELECT DISTINCT playtest FROM picked WHERE playtest NOTNULL ORDER BY ALL")["playtest"]
    parts = {
        "Playtests": list(playtests),
        "Modes": [mode_title(mode) for mode in filters.modes],
        "Players": [str(size) for size in filters.sizes],
        "Played on": [VENUES[venue] for venue in filters.venues],
        "From": [str(filters.first_day)] if filters.first_day else [],
        "To": [str(filters.last_day)] if filters.last_day else [],
        "Including": ["games with AI seats"] * filters.ai + ["proposals"] * filters.proposals,
    }
    return " ".join(f"{name}: {', '.join(values)}." for name, values in parts.items() if values)

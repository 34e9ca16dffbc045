"""The roster's record of who has given consent, and who is new to the game."""

from collections.abc import Mapping

import streamlit as st

from meld_engine.errors import MeldError
from meld_engine.wording import listed
from meld_lab.store import roster_records
from meld_lab.store.database import Store
from meld_lab.ui.forms import Form
from meld_lab.ui.widgets import plain

_ENTRIES: dict[str, tuple[str, bool | None]] = {
    "Gave consent": ("consent", True),
    "No consent": ("consent", False),
    "Not asked": ("consent", None),
    "New to the game": ("newcomer", True),
    "Not new": ("newcomer", False),
}


def record_buttons(store: Store, picking: Form, field: str) -> None:
    """Buttons that record something about the players who are picked in this field of the form."""

    def button(label: str, kind: str, value: bool | None) -> None:
        def save(players: list[str]) -> None:
            if not players:
                raise MeldError("Nobody is picked. Click their names first.")
            roster_records.record(store, kind, dict.fromkeys(players, value))

        picking.button(label, save, field)

    for label, entry in _ENTRIES.items():
        button(label, *entry)


def show_records(store: Store, labels: Mapping[str, str]) -> None:
    """What is recorded about these players, and what it means."""
    known: dict[str, Mapping[str, bool | None]] = {
        "consent": roster_records.latest(store, "consent"),
        "newcomer": dict.fromkeys(roster_records.newcomers(store), True),
    }
    lines = []
    for label, (kind, value) in _ENTRIES.items():
        names = [name for player_id, name in labels.items() if known[kind].get(player_id) is value]
        if names:
            lines.append(f"**{label}:** {plain(listed(names))}")
    st.markdown("  \n".join(lines))
    st.caption(f"{roster_records.NO_CONSENT} Someone who was not asked is treated like those who gave it.")

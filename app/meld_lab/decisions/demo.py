"""The whole demo: its games, and decisions that show how the loop ends. None of them changes a default."""

from meld_lab.decisions.aims import reset_demo_aims
from meld_lab.decisions.deciding import accept, reopen, review
from meld_lab.simulation import demo
from meld_lab.store.database import Store
from meld_lab.store.reader import Filters, Reader

_REASONS = {
    "round_timer": None,
    "points_target": None,
    "quota": "Demo reason: nobody complained of being out early.",
    "ending": "Demo reason: a clock is easy to explain.",
}


def add_demo(store: Store) -> None:
    """Unless it is there already."""
    if not demo.add_demo(store):
        return
    reset_demo_aims(store)
    with Reader.of(store, Filters(simulated=True)) as reader:
        rows = {row.finding.card.name: row for row in review(reader) if row.finding.card.name in _REASONS}
    for card, row in rows.items():
        row.entries[0].reason = _REASONS[card]
    accept(store, list(rows.values()))
    if "ending" in rows:
        reopen(store, rows["ending"].entries[0], "Demo reason: try it on phones first.")

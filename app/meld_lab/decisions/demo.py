"""The whole demo: its games, and decisions that show how the loop ends. None of them changes a default."""

from meld_lab.decisions.board import board
from meld_lab.decisions.deciding import Choice, decide, reopen, sizes_of
from meld_lab.simulation import demo
from meld_lab.store import decisions
from meld_lab.store.database import Store
from meld_lab.store.reader import Filters, Reader

_SIMULATED = Filters(simulated=True)


def add_demo(store: Store) -> None:
    """Unless it is there already."""
    if not demo.add_demo(store):
        return
    with Reader.of(store, _SIMULATED) as reader:
        found = board(reader)
    target = found.finding("points_target")
    for card, choice in (
        ("round_timer", Choice(found.finding("round_timer").main.value, "evidence")),
        ("points_target", Choice({size: target.value_for(size) for size in sizes_of(target.card)}, "evidence")),
        ("quota", Choice(1, "judgement", "Demo reason: nobody should be out after a single Round.")),
        ("ending", Choice("both", "judgement", "Demo reason: a Target gives players something to chase.")),
    ):
        decide(store, found.finding(card), choice, _SIMULATED, demo=True)
    with store.cursor() as cursor:
        ending = decisions.standing_in(decisions.history(cursor, demo=True))["ending"]
    reopen(store, ending, "Demo reason: try it on phones first.")

"""One command being carried out: the events so far, and the state that they lead to."""

from collections.abc import Sequence

from meld_engine import events as e
from meld_engine.state import State
from meld_engine.supply import Supply
from meld_engine.transitions import next_state


class Move:
    __slots__ = ("events", "state", "supply")

    def __init__(self, state: State, supply: Supply) -> None:
        self.state = state
        self.supply = supply
        self.events: list[e.Event] = []

    def emit(self, event: e.Event) -> None:
        self.events.append(event)
        self.state = next_state(self.state, event)

    def base(self, word: str | None) -> str | None:
        """The base form that is used up along with the word, if the settings say so and it is another word."""
        base = self.supply.base_form(word) if word and self.state.forms_repeat else None
        return None if base == word else base

    def void_open_rounds(self, reason: e.VoidReason) -> None:
        for lane in self.state.lanes:
            if lane.round:
                self.emit(e.RoundVoided(lane.round.id, reason))

    def end(
        self, outcome: e.Outcome, reason: str, why: str, places: Sequence[int] = (), scores: Sequence[int] = ()
    ) -> None:
        self.void_open_rounds("ended")
        self.emit(e.GameEnded(outcome, reason, tuple(places), tuple(scores), why))

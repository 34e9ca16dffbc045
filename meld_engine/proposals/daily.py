"""Daily Meld: a Classic Pair whose Seed follows from the date alone."""

from hashlib import sha256

from meld_engine.events import PhaseBegan
from meld_engine.modes.classic import RESCUE_AFTER, ROUND_CAP, ClassicPair
from meld_engine.move import Move
from meld_engine.settings import ACCENTS, MATCHING, REPEATS
from meld_engine.state import State


class Daily(ClassicPair):
    name = "daily"
    title = "Daily Meld"
    settings = (ACCENTS, MATCHING, REPEATS, ROUND_CAP, RESCUE_AFTER)
    proposal = True

    def begin(self, move: Move) -> None:
        day = move.supply.today()
        # The lowest hash, not an index: adding a Seed to the list then changes next to no day's Seed.
        seed = min(move.supply.all_seeds(), key=lambda word: sha256(f"{day} {word}".encode()).digest())
        move.emit(PhaseBegan(0, "day", int(day.replace("-", "")), move.state.seats, seed=seed))

    def share_text(self, state: State) -> str | None:
        opening = next((played.round.opened for played in state.history), None)
        if opening is None:
            return None
        day = str(opening.phase_number)
        squares = "".join("🟩" if played.all_matched else "⬜" for played in state.history)
        return f"{self.title} {day[:4]}-{day[4:6]}-{day[6:]} {squares} {state.result.why if state.result else ''}"

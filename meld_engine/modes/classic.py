"""Classic Pair and Triangles: no timer, no score, no winner (C-1 to C-3, T-1, T-2, T-4)."""

from typing import ClassVar

from meld_engine.events import Seats
from meld_engine.move import Move
from meld_engine.rules import References, Rules, Verdict
from meld_engine.settings import (
    ACCENTS,
    MATCHING,
    REPEATS,
    SEEDS,
    THEME,
    THEME_CHECK,
    Setting,
)
from meld_engine.state import Played, Round, State
from meld_engine.text import taught
from meld_engine.wording import count, who

ROUND_CAP = Setting(
    "round_cap",
    "Round cap",
    0,
    "The game ends after this many Rounds without a match. 0 is no cap.",
    (0, 100),
    unit="Rounds",
    house_rule=True,
)
RESCUE_AFTER = Setting(
    "rescue_after",
    "Rescue after (Rounds)",
    0,
    "After this many Rounds without a match, the next opens on a fresh Seed. 0 is never.",
    (0, 100),
    unit="Rounds",
    house_rule=True,
)


def _rescued_after(state: State, rounds: int) -> bool:
    """Whether the Round that follows so many without a match opens on a fresh Seed."""
    every = state.number("rescue_after")
    return bool(every and rounds) and rounds % every == 0


class ClassicPair(Rules):
    name = "classic_pair"
    title = "Classic Pair"
    family = "classic"
    base = "classic_pair"
    ends_on_match = True
    players = range(2, 3)
    settings: ClassVar[tuple[Setting, ...]] = (
        THEME,
        ACCENTS,
        MATCHING,
        REPEATS,
        THEME_CHECK,
        ROUND_CAP,
        RESCUE_AFTER,
        *SEEDS,
    )
    how_to_play = taught("C-1", "C-2", "C-3", "U-4", "U-5 U-7 U-6")

    def sources(self, seat: int, seats: Seats) -> Seats:
        """C-2, T-2: everyone's words, one's own included. Before there are any, a Seed stands in (C-1)."""
        return seats

    def references(self, move: Move, lane: int, seats: Seats) -> References:
        if not _rescued_after(move.state, move.state.phase.rounds):
            return super().references(move, lane, seats)
        seed, general = self.fresh_seed(move, move.state.lanes[lane].used)
        return References(dict.fromkeys(seats, (seed,)), seed, general)

    def match_size(self, players: int) -> int:
        return players  # T-4

    def is_last_attempt(self, state: State, attempt: int) -> bool:
        """Whether the game ends if this Round brings no match."""
        return 0 < state.number("round_cap") <= attempt

    def score(self, state: State, played: Round, groups: tuple[Seats, ...]) -> Verdict:
        last = self.is_last_attempt(state, played.opened.attempt)
        rescue = () if last or not _rescued_after(state, played.opened.attempt) else ("Start again from a fresh Seed.",)
        if not groups:
            return Verdict(("No match.", *rescue) if last or rescue else ("No match yet. Bridge these words.",))
        if len(groups[0]) < len(played.turns):  # T-4
            return Verdict((f"Two of three! {who(groups[0])} matched, but it takes everyone.", *rescue))
        return Verdict(
            ("The very same word!" if len(set(played.words.values())) == 1 else "Forms of one word: a match!",)
        )

    def proceed(self, move: Move, lane: int, played: Played | None) -> None:
        if played and played.all_matched:  # C-3, T-1
            move.end("matched", "match", f"Matched in {count(played.round.opened.number, 'Round')}.")
        elif (cap := move.state.number("round_cap")) and move.state.phase.rounds >= cap:
            move.end("completed", "round_cap", f"No match in {count(cap, 'Round')}, which is the cap.")


class Triangles(ClassicPair):
    name = "triangles"
    title = "Triangles"
    base = "triangles"
    players = range(3, 4)
    how_to_play = taught("C-1", "C-2", "C-3 T-4", "U-4", "U-5 U-7 U-6")

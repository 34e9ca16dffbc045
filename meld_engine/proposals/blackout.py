"""Blackout: each Round, the three most obvious bridges are shown and cannot be played."""

from meld_engine.events import Words
from meld_engine.move import Move
from meld_engine.rules import References, Toggle
from meld_engine.settings import Setting
from meld_engine.text.proposals import BLACKOUT_LINE


class Blackout(Toggle):
    families = ("classic", "arena")
    explanation = BLACKOUT_LINE
    own_settings = (Setting("blackout", "Blackout (proposal)", False, explanation),)
    proposal = True

    def blocked(self, move: Move, lane: int, references: References) -> dict[int, Words]:
        used, theme = move.state.lanes[lane].used, move.state.theme
        obvious = {words: move.supply.bridges(words, used, 3, theme) for words in set(references.by_seat.values())}
        return {seat: tuple(obvious[words]) for seat, words in references.by_seat.items()}

"""One simulated player. It sees its own prompt and nothing else, so matches emerge and are never drawn."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from meld_engine.views import Prompt
from meld_lab.simulation.model import Model
from meld_lab.words.arrays import Floats, Rows
from meld_lab.words.suggest import candidates, suggest
from meld_lab.words.table import word_table
from meld_lab.words.themes import Theme

# Assumed, not fitted. Spreads are standard deviations of logarithms.
PLAYER_FOCUS_SPREAD, GROUP_FOCUS_SPREAD = 0.15, 0.08
PLAYER_PACE_SPREAD, GROUP_PACE_SPREAD = 0.25, 0.12
PACE_VARIANCE = PLAYER_PACE_SPREAD**2 + GROUP_PACE_SPREAD**2
TASTE = 0.5
"""The spread of a player's lasting preference for each word, in log-odds."""
LONE_FOCUS = 0.4
"""What is left of a player's focus when they aim to be alone."""
BRIDGING_WANDER, STRAY_WANDER = 0.2, 0.95
"""The share of bridges that go one association further: for most players, and for those who stray."""
BRIDGING_TIME = 1.3
"""How much longer bridging takes than answering one word."""
LETTER_TIME = 0.03
"""What each letter adds to the log answer time."""

_USUAL_LETTERS = 5
_WANDERS = 20
_SHIFTS = 1 << 16
# Every player reads these from a place of their own, which is far quicker than drawing numbers for each candidate.
_TASTES = (TASTE * np.random.RandomState(1).standard_normal(2 * _SHIFTS)).astype(np.float32)
_GUMBEL_NOISE = np.random.RandomState(2).gumbel(size=2 * _SHIFTS).astype(np.float32)


class SimulatedAnswer(NamedTuple):
    word: str | None
    """None if the player can think of no playable word."""
    ms: int


class Participant(Protocol):
    """What the driver asks of whoever takes a seat."""

    def answer(self, prompt: Prompt, theme: Theme | None, lone_aim: float, chance: random.Random) -> SimulatedAnswer:
        """A word and its Timestamp. `lone_aim` is the chance of aiming to be alone instead of aiming to match."""

    def card(self, hand: Sequence[str], table: Sequence[str], chance: random.Random) -> str: ...


class Ideas(NamedTuple):
    words: tuple[str, ...]
    rows: Rows
    odds: Floats


@lru_cache(maxsize=1 << 15)
def ideas(references: tuple[str, ...], theme: Theme | None) -> Ideas:
    """The words that the references call to mind, likeliest first."""
    words, odds = candidates(references, theme)
    return Ideas(words, np.fromiter(map(word_table().rows.__getitem__, words), np.intp, len(words)), odds)


class SimulatedPlayer(NamedTuple):
    model: Model
    focus: float = 1.0
    """Above 1, more conventional than the model's typical player."""
    pace: float = 1.0
    """Above 1, slower."""
    taste: int = 0
    bridging_wander: float = BRIDGING_WANDER

    def answer(self, prompt: Prompt, theme: Theme | None, lone_aim: float, chance: random.Random) -> SimulatedAnswer:
        word = self.word(prompt, theme, lone_aim > 0 and chance.random() < lone_aim, chance)
        return SimulatedAnswer(word, self.answer_ms(prompt, word or "", chance))

    def word(self, prompt: Prompt, theme: Theme | None, alone: bool, chance: random.Random) -> str | None:
        model, references = self.model, prompt.references
        focus = self.focus * (model.bridging_focus if len(references) > 1 else model.opening_focus)
        if alone:
            focus *= LONE_FOCUS
        first = ideas(references, theme)
        wander = self.bridging_wander if len(references) > 1 else model.wander
        word = None if chance.random() < wander else self._pick(first, focus, prompt, chance)
        word = word or _wander(first, prompt, theme, chance)
        return word or next(iter(suggest(references, prompt.used.union(prompt.blocked), 1, theme)), None)

    def answer_ms(self, prompt: Prompt, word: str, chance: random.Random) -> int:
        """Thinking and typing time. Players do not hurry for the Round Timer, so it can run out."""
        effort = math.pow(BRIDGING_TIME, 0.5 if len(prompt.references) > 1 else -0.5)
        luck = chance.gauss(LETTER_TIME * (len(word) - _USUAL_LETTERS), self.model.seconds_spread)
        return round(1000 * self.model.seconds * self.pace * effort * math.exp(luck))

    def card(self, hand: Sequence[str], table: Sequence[str], chance: random.Random) -> str:
        """Any card to open with; after that, the one closest in meaning to the card on the table."""
        words = word_table()
        if not table or not all(card in words.rows for card in (*hand, *table)):
            return chance.choice(hand)
        closeness = words.vectors[[words.rows[card] for card in hand]] @ words.vectors[words.rows[table[0]]]
        return hand[int(closeness.argmax())]

    def _pick(self, among: Ideas, focus: float, prompt: Prompt, chance: random.Random) -> str | None:
        """The playable idea with the most appeal. By the Gumbel-max trick, a draw in proportion to the odds."""
        start = chance.getrandbits(16)
        appeal = among.odds * focus
        appeal += _TASTES[self.taste :][among.rows]
        appeal += _GUMBEL_NOISE[start : start + len(appeal)]
        for _ in among.words:
            place = int(appeal.argmax())
            word = among.words[place]
            if _is_free(word, prompt):
                return word
            appeal[place] = -np.inf
        return None


def _wander(first: Ideas, prompt: Prompt, theme: Theme | None, chance: random.Random) -> str | None:
    """Any playable word that any of the first ideas calls to mind in turn."""
    for _ in range(_WANDERS if first.words else 0):
        further = ideas((chance.choice(first.words),), theme).words
        if further and _is_free(word := chance.choice(further), prompt):
            return word
    return None


def _is_free(word: str, prompt: Prompt) -> bool:
    return word not in prompt.used and word not in prompt.blocked and word not in prompt.references


def new_group(model: Model, size: int, chance: random.Random) -> list[SimulatedPlayer]:
    """Players who differ from one another, and as a group from other groups."""
    focus, pace = chance.gauss(0, GROUP_FOCUS_SPREAD), chance.gauss(0, GROUP_PACE_SPREAD)
    return [
        SimulatedPlayer(
            model,
            focus=chance.lognormvariate(focus, PLAYER_FOCUS_SPREAD),
            pace=chance.lognormvariate(pace, PLAYER_PACE_SPREAD),
            taste=chance.randrange(_SHIFTS),
            bridging_wander=STRAY_WANDER if chance.random() < model.stray_share else BRIDGING_WANDER,
        )
        for _ in range(size)
    ]

"""What the evidence says about a card, as plain data."""

from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from meld_engine.settings import Settings, Value
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Card
from meld_lab.decisions.evidence import Basis
from meld_lab.stats.posterior import MoreGames

Status = Literal["change", "keep", "not enough data"]
"""The first two mean settled."""


@dataclass(frozen=True)
class Reading:
    """The card's measure under one value, with the range that holds at every look."""

    value: Value
    players: int | None
    estimate: float
    low: float
    high: float
    chance: float
    """That it meets the aim."""


@dataclass(frozen=True)
class Guess:
    """The value to ship today in rooms of one size, or (None) of any."""

    players: int | None
    value: Value
    verdict: Status
    """On the current value, at this size."""
    settled: bool
    """Whether `value` itself is: a settled change may still leave open what to change to."""
    current: Reading | None
    guessed: Reading | None
    """The measure under the current value and under `value`, where it is known."""


@dataclass(frozen=True)
class NextGame:
    """A game that would inform a card."""

    mode: str
    settings: Settings
    players: int | None
    """None if any size will do."""
    rated: bool
    """Whether it tells only once it is rated."""
    ai_seats: int = 0


@dataclass(frozen=True)
class Finding:
    card: Card
    aim: Aim
    current: Value
    """The rulebook's value, or the one that the designer has adopted."""
    verdict: Status
    guesses: tuple[Guess, ...]
    """One, or one for each room size."""
    main: Guess
    """The one that the verdict is about: for the usual room size, or for a size played that needs a change."""
    basis: Basis = field(default_factory=Basis)
    provisional: bool = True
    """Whether the evidence is of a kind that can settle nothing, however clear."""
    alternative: Value = None
    """For a question: what the written rule was compared with."""
    stand_in: str = ""
    """The games that stood in for the alternative, if any did."""
    more_games: MoreGames | None = None
    """None if it is settled, or if more of the same games would not settle it."""
    next_games: tuple[NextGame, ...] = ()
    """Play these in turn. None, if the evidence has to arise by itself."""
    newcomers: tuple[float, float] | None = None
    """Where the measure might lie for a table of new players."""
    remarks: tuple[str, ...] = ()
    fault: str = ""
    """Why the card could not be worked out."""

    @property
    def settled(self) -> bool:
        return self.verdict != "not enough data"

    @property
    def departs(self) -> bool:
        """Whether the best guess is another value, at any size."""
        return any(guess.value != self.current for guess in self.guesses)

    def value_for(self, players: int) -> Value:
        return next((guess.value for guess in self.guesses if guess.players in (None, players)), self.current)

    def as_data(self) -> dict[str, Any]:
        """For JSON: the evidence as it stands."""
        card = {name: getattr(self.card, name) for name in ("name", "title", "setting", "modes")}
        fields = {name: value for name, value in vars(self).items() if name != "card"}
        plain: dict[str, Any] = msgspec.to_builtins(fields)
        return card | {"measure": self.card.measure.label} | plain

"""What the evidence says about a card, as plain data."""

from dataclasses import dataclass, field
from typing import Literal

from meld_engine.settings import Settings, Value
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Card, NumberCard
from meld_lab.decisions.evidence import Basis
from meld_lab.stats.posterior import MoreGames
from meld_lab.store.tables import Decision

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
    """The rulebook's value, or for a number the decided one, at the size of `main`."""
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
    decision: Decision | None = None
    """The one that stands."""
    history: tuple[Decision, ...] = ()

    @property
    def settled(self) -> bool:
        return self.verdict != "not enough data"

    @property
    def departs(self) -> bool:
        """Whether the best guess is another value, at any size."""
        return any(guess.value != self.current_for(guess.players) for guess in self.guesses)

    def current_for(self, players: int | None) -> Value:
        return self.decision.value_for(players) if self.decision and isinstance(self.card, NumberCard) else self.current

    def value_for(self, players: int) -> Value:
        guessed = (guess.value for guess in self.guesses if guess.players in (None, players))
        return next(guessed, self.current_for(players))

    @property
    def support(self) -> Literal["for", "open", "against"]:
        """What the games have settled about the decided value."""
        if self.decision is None or not self.settled:
            return "open"
        value = self.decision.value_for(None)
        if isinstance(self.card, NumberCard) or value == self.card.written:
            return "for" if self.verdict == "keep" else "against"
        if value != self.alternative or self.stand_in:
            return "open"
        if self.verdict == "change":
            return "for"
        # That the written rule will do is no fault in the alternative, unless its failing was the ground for it.
        rated_lower = self.card.rated and self.main.current is not None and self.main.current.low > 0
        return "against" if rated_lower or self.decision.basis == "evidence" else "open"

    @property
    def contradicted(self) -> bool:
        """Whether the games are against the decision, other than as the designer knew when making it."""
        if self.decision is None or self.support != "against":
            return False
        return self.decision.support != "against" or self.basis.games > self.decision.games

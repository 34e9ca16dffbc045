"""What the evidence says about a card, as plain data."""

from dataclasses import dataclass, field
from typing import Literal

from meld_engine.settings import Settings
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.card import Card
from meld_lab.decisions.evidence import Answer, Basis
from meld_lab.store.tables import Decision

Status = Literal["change", "keep", "not enough data"]
"""The first two mean safe to ship."""
OPEN: Status = "not enough data"


@dataclass(frozen=True)
class Reading:
    """The card's measure under one value, with its 95% range. Of compared options: the first's minus this one's."""

    value: Answer
    players: int | None
    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class Guess:
    """The value to ship today in rooms of one size, or (None) of any."""

    players: int | None
    value: Answer
    current: Answer
    """As decided, or else as written."""
    verdict: Status = OPEN
    tie: bool = False
    """Whether the options are as good as each other."""
    loss: float = 0
    """What shipping `value` is expected to lose, beside whichever value is truly best."""
    against: bool = False
    """Whether `current` is all but sure to be noticeably worse than another value."""
    readings: tuple[Reading, ...] = ()
    """For `current` and then for `value`, where they are known, and then for a choice's other options."""

    @property
    def settled(self) -> bool:
        """Whether it is safe to ship."""
        return self.verdict != OPEN

    def reading_of(self, value: Answer) -> Reading | None:
        return next((each for each in self.readings if each.value == value), None)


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
    option: str = ""
    """Where options are compared: the one that it tries, as an instruction."""


@dataclass(frozen=True)
class Finding:
    card: Card
    aim: Aim
    guesses: tuple[Guess, ...]
    """One, or one for each room size."""
    main: Guess
    """The one that the verdict is about: for the usual room size, or for a size played that needs a change."""
    basis: Basis = field(default_factory=Basis)
    obstacle: str = ""
    """Why the best guess cannot be safe yet, however clear the figures are."""
    more_games: int | None = None
    """About how many would make it safe. None if it is, or if no number that a playtest has would."""
    next_games: tuple[NextGame, ...] = ()
    """One for each option that has to be played. None, if the evidence has to arise by itself."""
    remarks: tuple[str, ...] = ()
    ratings: str = ""
    fault: str = ""
    """Why the card could not be worked out."""
    decision: Decision | None = None
    """The one that stands."""
    history: tuple[Decision, ...] = ()

    @property
    def verdict(self) -> Status:
        return self.main.verdict

    @property
    def settled(self) -> bool:
        """Whether the best guess is safe to ship."""
        return self.main.settled

    @property
    def current(self) -> Answer:
        return self.main.current

    @property
    def reading(self) -> Reading | None:
        """The figure that the card leads with."""
        return next(iter(self.main.readings), None)

    @property
    def loss(self) -> float:
        """How much the question still matters: the most that more games could gain."""
        return 0 if self.settled or self.decision else self.main.loss

    @property
    def departs(self) -> bool:
        """Whether the best guess is another value, at any size."""
        return any(guess.value != guess.current for guess in self.guesses)

    @property
    def safe_change(self) -> bool:
        """Whether a change is safe to ship, in rooms of some size."""
        return self.settled and any(guess.verdict == "change" for guess in self.guesses)

    def guess_for(self, players: int | None) -> Guess:
        """A room too small for the setting to matter goes with the smallest in which it does."""
        return next((guess for guess in self.guesses if (guess.players or 0) >= (players or 0)), self.main)

    def value_for(self, players: int) -> Answer:
        return self.guess_for(players).value

    @property
    def support(self) -> Literal["for", "open", "against"]:
        """What the games have shown of the decided value."""
        if self.decision and self.main.against:
            return "against"
        return "for" if self.decision and self.verdict == "keep" else "open"

    @property
    def contradicted(self) -> bool:
        """Whether the games are against the decision, other than as the designer knew when making it."""
        if self.decision is None or self.support != "against":
            return False
        return self.decision.support != "against" or self.basis.games > self.decision.games

"""What happened. Events record what was decided, so that neither replay nor SQL ever decides again.

They are stored as JSON, so a field may be added with a default but never renamed or removed without a migration.
Players appear as seats, and scores belong to sides: a player, a Duos team or a Medium pair.
"""

from typing import Literal

from msgspec import Struct

from meld_engine.commands import Venue
from meld_engine.settings import Settings

Seats = tuple[int, ...]
Words = tuple[str, ...]
Refusal = Literal["invalid", "filtered", "repeat", "blocked", "off_theme"]
VoidReason = Literal["facilitator", "buzzer", "after_end", "left", "ended"]
Outcome = Literal["matched", "won", "draw", "completed", "unfinished"]


class Event(Struct, frozen=True, omit_defaults=True):
    pass


class GameStarted(Event, frozen=True):
    mode: str
    players: tuple[str, ...]
    settings: Settings
    lanes: tuple[Seats, ...]
    """Groups that play Rounds together, each at its own pace and with its own used words."""
    sides: tuple[Seats, ...]
    venue: Venue
    toggles: tuple[str, ...] = ()
    proposal: bool = False
    ai: Seats = ()
    hide_reveals: bool = False
    follows: str | None = None
    follows_as: str | None = None


class ListChosen(Event, frozen=True):
    """A game's copy of one of the designer's lists, so that editing the list never changes the game."""

    kind: str
    """seeds, theme, cards, retired or kept."""
    words: Words


class PhaseBegan(Event, frozen=True):
    """A stretch of play that starts without Last words: a Stage, the Final, a Leg, sudden death, a Medium turn."""

    lane: int
    kind: str
    number: int
    seats: Seats
    spots: int = 0
    seed: str | None = None
    """The Seed of its first Round, where that is settled beforehand."""
    general_seed: bool = False
    reset_clock: bool = False
    reset_used: bool = False


class RoundOpened(Event, frozen=True):
    round: int
    """Unique within the game."""
    lane: int
    number: int
    """One more than the lane's revealed Rounds, so a voided Round shares it with the next."""
    phase: str
    phase_number: int
    attempt: int
    """Like `number`, within the phase. Replayed Rounds do not count."""
    clock_ms: int
    references: dict[int, Words]
    seed: str | None = None
    general_seed: bool = False
    """The Theme had run out of Seeds."""
    blocked: dict[int, Words] = {}
    seed_base: str | None = None
    """As `WordAccepted.base`."""


class TurnEvent(Event, frozen=True):
    round: int
    seat: int


class TurnStarted(TurnEvent, frozen=True):
    seen_early: bool = False


class TurnInterrupted(TurnEvent, frozen=True):
    reason: str
    """That of an Interrupt, or "appeal" (turned down), or "undo"."""
    ms: int


class TurnAway(TurnEvent, frozen=True):
    """The player's phone was out of touch while their clock ran."""


class WordRefused(TurnEvent, frozen=True):
    text: str
    reason: Refusal
    ms: int | None


class RefusalAppealed(TurnEvent, frozen=True):
    ms: int


class RefusalOverruled(TurnEvent, frozen=True):
    pass


class WordAccepted(TurnEvent, frozen=True):
    text: str
    word: str
    ms: int | None
    flag: str | None = None
    """In a game recorded as played: the refusal that a referee would have given."""
    base: str | None = None
    """Where all forms of a word are used up together: its base form, if that is another word."""


class RetypeAllowed(TurnEvent, frozen=True):
    pass


class TurnMissed(TurnEvent, frozen=True):
    ms: int | None


class SlipsCollected(Event, frozen=True):
    round: int
    length_ms: int
    """How long the writing took."""


class ClockRanOut(Event, frozen=True):
    """A typed-up game's clocks are set to their end."""

    clock_ms: int


class RoundRevealed(Event, frozen=True):
    round: int
    length_ms: int | None
    groups: tuple[Seats, ...] = ()
    """Who matched. Under the house rule `matching`, their words may be spelt differently."""
    points: dict[int, int] = {}
    """By side."""
    safe: Seats = ()
    replay: bool = False
    withheld: bool = False
    """The room sees only who matched until the phase is over."""
    why: tuple[str, ...] = ()
    """Sentences in which `{2}` stands for the name of the player in seat 2."""
    order: Seats = ()
    """The order in which the slips came down, as far as it was given."""


class RoundVoided(Event, frozen=True):
    """Also follows a Duos Reveal that turns out to have come after the game's end, and takes its point back."""

    round: int
    reason: VoidReason
    length_ms: int | None = None
    """Set if the Round used up time on the game clock."""


class LotsDrawn(Event, frozen=True):
    round: int
    order: Seats


class PlayersEliminated(Event, frozen=True):
    seats: Seats
    stage: int


class PlayerLeft(Event, frozen=True):
    seat: int


class PlayerReturned(Event, frozen=True):
    """A Has left was taken back after play had gone on. The player is in again from the next Round."""

    seat: int


class Undone(Event, frozen=True):
    """The last `events` events before this one never happened. They may include the game's end."""

    events: int


class GamePaused(Event, frozen=True):
    reason: str = "facilitator"


class GameResumed(Event, frozen=True):
    pass


class DeckShuffled(Event, frozen=True):
    cards: Words


class CardsDrawn(Event, frozen=True):
    seat: int
    cards: Words


class CardPlayed(Event, frozen=True):
    seat: int | None
    """None for the top card of the deck."""
    card: str


class CardsDiscarded(Event, frozen=True):
    pass


class MatchRuled(Event, frozen=True):
    round: int
    same: bool
    points: dict[int, int] = {}


class GameEnded(Event, frozen=True):
    outcome: Outcome
    reason: str
    places: tuple[int, ...] = ()
    """By side, as are the scores."""
    scores: tuple[int, ...] = ()
    why: str = ""


class Withheld(Event, frozen=True):
    """Stands in an export for an event whose words or cards are still secret."""


TYPES: dict[str, type[Event]] = {
    "game_started": GameStarted,
    "list_chosen": ListChosen,
    "phase_began": PhaseBegan,
    "round_opened": RoundOpened,
    "turn_started": TurnStarted,
    "turn_interrupted": TurnInterrupted,
    "turn_away": TurnAway,
    "word_refused": WordRefused,
    "refusal_appealed": RefusalAppealed,
    "refusal_overruled": RefusalOverruled,
    "word_accepted": WordAccepted,
    "retype_allowed": RetypeAllowed,
    "turn_missed": TurnMissed,
    "slips_collected": SlipsCollected,
    "clock_ran_out": ClockRanOut,
    "round_revealed": RoundRevealed,
    "round_voided": RoundVoided,
    "lots_drawn": LotsDrawn,
    "players_eliminated": PlayersEliminated,
    "player_left": PlayerLeft,
    "player_returned": PlayerReturned,
    "undone": Undone,
    "game_paused": GamePaused,
    "game_resumed": GameResumed,
    "deck_shuffled": DeckShuffled,
    "cards_drawn": CardsDrawn,
    "card_played": CardPlayed,
    "cards_discarded": CardsDiscarded,
    "match_ruled": MatchRuled,
    "game_ended": GameEnded,
    "withheld": Withheld,
}

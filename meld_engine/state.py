"""A game as it stands. It holds secrets: screens get a view of it, never the state itself."""

from msgspec import Struct

from meld_engine.errors import IllegalMove
from meld_engine.events import Event, GameEnded, GameStarted, RoundOpened, RoundRevealed, Seats, WordRefused, Words
from meld_engine.growing import Log, WordSet
from meld_engine.settings import Value
from meld_engine.wording import margin


class Turn(Struct, frozen=True):
    """One player's part in a Round."""

    done: bool = False
    word: str | None = None
    ms: int | None = None
    started: bool = False
    spent_ms: int = 0
    moves: int = 0
    """How many events the turn has had. A driver can tell a repeated message by it."""
    refusal: WordRefused | None = None
    retyping: bool = False
    appealing: bool = False
    appealed: bool = False
    base: str | None = None
    away: bool = False

    @property
    def may_appeal(self) -> bool:
        return self.refusal is not None and self.refusal.reason == "off_theme" and not self.appealed


class Round(Struct, frozen=True):
    opened: RoundOpened
    turns: dict[int, Turn]
    written_ms: int | None = None
    """With slips, once they are in: how long the writing took."""
    order: Seats | None = None
    """With slips, once they are judged: who put theirs down first."""

    @property
    def id(self) -> int:
        return self.opened.round

    @property
    def words(self) -> dict[int, str]:
        return {seat: turn.word for seat, turn in self.turns.items() if turn.word is not None}

    @property
    def times(self) -> dict[int, int]:
        """The Timestamps of the accepted words. Slips have none, so their places in the order stand in."""
        if self.order is not None:
            return {seat: place for place, seat in enumerate(dict.fromkeys((*self.order, *self.words)))}
        return {seat: turn.ms or 0 for seat, turn in self.turns.items() if turn.word is not None}

    def by(self, lead: int | None) -> str:
        """Such as ", by 0.4 s". Nothing for slips, whose lead nobody timed."""
        return f", by {margin(lead)}" if lead and self.order is None else ""

    @property
    def waiting(self) -> Seats:
        return tuple(seat for seat, turn in self.turns.items() if not turn.done)

    @property
    def appealing(self) -> Seats:
        return tuple(seat for seat, turn in self.turns.items() if turn.appealing)


class Played(Struct, frozen=True):
    """A revealed Round."""

    round: Round
    reveal: RoundRevealed
    ruled_same: bool | None = None

    @property
    def end_ms(self) -> int:
        return self.round.opened.clock_ms + (self.reveal.length_ms or 0)

    @property
    def all_matched(self) -> bool:
        return any(len(group) == len(self.round.turns) for group in self.reveal.groups)


class Phase(Struct, frozen=True):
    kind: str = "play"
    number: int = 0
    seats: Seats = ()
    spots: int = 0
    seed: str | None = None
    general_seed: bool = False
    safe: Seats = ()
    rounds: int = 0
    """Those that count toward the stalemate cap."""
    last_words: dict[int, str] = {}
    last: Played | None = None


class Lane(Struct, frozen=True):
    seats: Seats
    phase: Phase = Phase()
    round: Round | None = None
    clock_ms: int = 0
    """When its open Round opened, or its next will."""
    used: WordSet = WordSet()
    revealed: int = 0


class Cards(Struct, frozen=True):
    hands: dict[int, Words] = {}
    deck: Words = ()
    table: Words = ()
    discards: Words = ()


class UndoPoint(Struct, frozen=True):
    before: "State"
    since: tuple[Event, ...]
    """The ruling, Has left or Reveal of slips, and all that followed."""


class State(Struct, frozen=True):
    setup: GameStarted
    known_settings: frozenset[str]
    """The names of every mode's settings."""
    lanes: tuple[Lane, ...]
    scores: tuple[int, ...]
    """By side."""
    history: Log[Played] = Log()
    voided: Log[Round] = Log()
    opened: int = 0
    eliminated: dict[int, int] = {}
    """The Stage in which each seat went out."""
    left: frozenset[int] = frozenset()
    cards: Cards = Cards()
    pause_reason: str | None = None
    result: GameEnded | None = None
    undo: UndoPoint | None = None
    last_leaver: int | None = None
    """Who could still rejoin."""

    @property
    def paused(self) -> bool:
        return self.pause_reason is not None

    @property
    def seats(self) -> Seats:
        return tuple(range(len(self.setup.players)))

    @property
    def phase(self) -> Phase:
        """The phase of a game with one lane."""
        return self.lanes[0].phase

    @property
    def open_spots(self) -> int:
        """The safe spots still to be claimed. A Safe player who leaves gives theirs back."""
        return max(0, self.phase.spots - sum(seat not in self.left for seat in self.phase.safe))

    @property
    def theme(self) -> str | None:
        theme = self.setup.settings.get("theme")
        return theme if isinstance(theme, str) else None

    @property
    def limit_ms(self) -> int | None:
        """The Round Timer, if the mode has one."""
        seconds = self.setup.settings.get("round_seconds")
        return seconds * 1000 if seconds and isinstance(seconds, int) else None

    @property
    def forms_repeat(self) -> bool:
        """Whether a used word takes all its forms with it."""
        settings = self.setup.settings
        return settings.get("repeats") == "forms" or settings.get("matching") == "forms"

    def setting(self, name: str) -> Value:
        """None for a setting that only other modes have. A name that no mode has is a mistake in the code."""
        settings = self.setup.settings
        if name in settings:
            return settings[name]
        if name not in self.known_settings:
            raise KeyError(f"No mode has a setting {name!r}.")
        return None

    def number(self, setting: str) -> int:
        value = self.setting(setting)
        return value if isinstance(value, int) else 0

    def choice(self, setting: str) -> str:
        return str(self.setting(setting))

    def lane_of(self, seat: int) -> int:
        for index, lane in enumerate(self.lanes):
            if seat in lane.seats:
                return index
        raise IllegalMove(f"This game has no seat {seat}.")

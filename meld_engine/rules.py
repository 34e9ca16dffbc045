"""The rules that every mode shares, as hooks. A mode or toggle overrides those in which it differs."""

from collections.abc import Collection
from typing import ClassVar, Literal

from msgspec import Struct

from meld_engine import events as e
from meld_engine.commands import Command
from meld_engine.errors import IllegalMove, MeldError
from meld_engine.move import Move
from meld_engine.settings import Setting, Settings
from meld_engine.state import Played, Round, State
from meld_engine.sudden_death import SUDDEN_DEATH
from meld_engine.text import Line, lines_under
from meld_engine.text.clauses import DESCRIBED, Terms, terms_of
from meld_engine.words import read_word, without_accents


class References(Struct, frozen=True):
    by_seat: dict[int, e.Words]
    seed: str | None = None
    general_seed: bool = False


class Verdict(Struct, frozen=True):
    """What a Reveal awards, and why."""

    why: tuple[str, ...]
    points: dict[int, int] = {}
    safe: e.Seats = ()
    replay: bool = False


class Step(Struct, frozen=True):
    """What a lane is waiting for, and from whom."""

    kind: Literal["card", "open", "answer", "appeal", "reveal", "ruling"]
    lane: int = 0
    seats: e.Seats = ()


TRAITS = ("cards", "timed", "scored", "teams", "secret_lanes", "eliminates", "ends_on_match", "sudden_death")
"""The attributes of `Rules` that say how a mode plays. Other code asks these, never a mode's name."""


class Rules:
    name: ClassVar[str]
    title: ClassVar[str]
    family: ClassVar[Literal["classic", "arena", "medium"]]
    players: ClassVar[range]
    settings: ClassVar[tuple[Setting, ...]]
    how_to_play: ClassVar[tuple[Line, ...]]
    proposal: ClassVar[bool] = False
    base: ClassVar[str] = ""
    """The written mode that this is, or derives from."""
    cards: ClassVar[bool] = False
    """Clues are cards from a hand, answers may be phrases, and the table rules on matches. AI cannot play."""
    scored: ClassVar[bool] = False
    teams: ClassVar[bool] = False
    secret_lanes: ClassVar[bool] = False
    """Each team plays at its own pace, and only it sees its words before the end."""
    eliminates: ClassVar[bool] = False
    ends_on_match: ClassVar[bool] = False
    """Everyone works toward one match, and nobody wins."""
    sudden_death: ClassVar[bool] = False
    """It ends by Timer or Target, and a tie for first place is played off."""

    @property
    def timed(self) -> bool:
        """Whether it has a Round Timer."""
        return any(setting.name == "round_seconds" for setting in self.settings)

    # Setting up

    def check(self, players: int, settings: Settings) -> None:
        """Raise MeldError if the game cannot be played with these players and settings."""
        if players not in self.players:
            low, high = self.players[0], self.players[-1]
            wanted = f"exactly {low}" if low == high else f"{low} to {high}"
            teams = ", in teams of two" if self.players.step == 2 else ""
            raise MeldError(f"{self.title} needs {wanted} players{teams}, not {players}. Add or remove players.")

    def warning(self, players: int, settings: Settings) -> str | None:
        """A warning for settings that are allowed but make a poor game."""
        return None

    def lanes(self, players: int) -> tuple[e.Seats, ...]:
        return (tuple(range(players)),)

    def sides(self, players: int, settings: Settings) -> tuple[e.Seats, ...]:
        return tuple((seat,) for seat in range(players))

    def match_size(self, players: int) -> int:
        """How many on one word make a match."""
        return 2

    def begin(self, move: Move) -> None:
        move.emit(e.PhaseBegan(0, "play", 1, move.state.seats))

    # Opening a Round

    def between_rounds(self, state: State, lane: int) -> Step | None:
        """What a lane without an open Round does next; None if it has no more to play for now."""
        return Step("open", lane)

    def in_round(self, state: State, lane: int) -> e.Seats:
        phase = state.lanes[lane].phase
        return tuple(seat for seat in phase.seats if seat not in state.left and seat not in phase.safe)

    def sources(self, seat: int, seats: e.Seats) -> e.Seats:
        """A-4: whose Last words `seat` bridges; nobody's, and so a fresh Seed, among four or more."""
        if len(seats) > 3:
            return ()
        return seats if len(seats) == 2 else tuple(other for other in seats if other != seat)

    def references(self, move: Move, lane: int, seats: e.Seats) -> References:
        phase = move.state.lanes[lane].phase
        wanted = {seat: set(map(phase.last_words.get, self.sources(seat, seats))) or {None} for seat in seats}
        seed, general = None, False
        if phase.seed and not phase.rounds:
            seed, general = phase.seed, phase.general_seed
        elif any(None in words for words in wanted.values()):
            seed, general = self.fresh_seed(move, move.state.lanes[lane].used)
        by_seat = {seat: tuple(sorted([word or seed or "" for word in words])) for seat, words in wanted.items()}
        return References(by_seat, seed, general)

    def fresh_seed(self, move: Move, used: Collection[str]) -> tuple[str, bool]:
        """A-3: an unused Seed, and whether it is a general one in a Themed game."""
        for text, general in move.supply.seeds(move.state.theme):
            seed = self.read(move.state, text)
            if seed and seed not in used and move.base(seed) not in used:
                return seed, general
        raise MeldError("The game needs another Seed, and every Seed has been used.")

    def blocked(self, move: Move, lane: int, references: References) -> dict[int, e.Words]:
        """Words that are shown to each seat and cannot be played in this Round."""
        return {}

    # Playing it

    def read(self, state: State, text: str) -> str | None:
        """The word that `text` plays, as compared; None if it is no valid word."""
        word = read_word(text)
        return without_accents(word) if word and state.setup.settings.get("accents") == "ignore" else word

    def repeats(self, word: str, used: Collection[str]) -> bool:
        """U-7."""
        return word in used

    def spoken(self, state: State) -> bool:
        """Whether answers are said aloud together and then typed in by the facilitator."""
        return False

    def may_miss(self, state: State) -> bool:
        return state.limit_ms is not None

    def cut_off(self, state: State, lane: int) -> tuple[int, e.VoidReason] | None:
        """The first instant on the lane's clock at which a Reveal is too late to count, and why."""
        return None

    def score(self, state: State, played: Round, groups: tuple[e.Seats, ...]) -> Verdict:
        """The points of a Round, by side. It is never asked in sudden death."""
        raise NotImplementedError

    def break_tie(self, state: State, played: Round, groups: tuple[e.Seats, ...]) -> Verdict:
        """What a Round of sudden death decides: its winners are `safe`."""
        raise NotImplementedError

    def judge(self, move: Move, played: Round, groups: tuple[e.Seats, ...]) -> Verdict:
        """The whole verdict on a Round. To change only the points, override `score`."""
        hook = self.break_tie if played.opened.phase == SUDDEN_DEATH else self.score
        return hook(move.state, played, groups)

    def speed_decides(self, state: State) -> bool:
        """Whether Timestamps within a Round can decide the present phase."""
        return False

    # Going on

    def proceed(self, move: Move, lane: int, played: Played | None) -> None:
        """Go on after a Reveal, or (with `played` None) after a Round that came too late."""
        raise NotImplementedError

    def carry_out(self, move: Move, command: Command) -> None:
        """Take a command that only this mode knows."""
        raise IllegalMove(f"{self.title} has no such move.")

    def leave(self, move: Move, seat: int) -> None:
        self.stop(move, "left", f"{{{seat}}} left, so the game ends here.")

    def stop(self, move: Move, reason: str, why: str) -> None:
        move.end("unfinished", reason, why, scores=move.state.scores if self.scored else ())

    # Showing it

    def instructions(self, settings: Settings) -> tuple[str, ...]:
        """The first lines of How to play. Those on the ending, the Round Timer and the Theme follow them."""
        return lines_under(self.how_to_play, self.terms(settings))

    def terms(self, settings: Terms) -> Terms:
        """A variant that the rules' text does not know is read as the mode that it derives from."""
        names = (getattr(each, "name", "") for each in type(self).__mro__)
        return terms_of(next((name for name in names if name in DESCRIBED), ""), settings)

    def settled_scores(self, state: State) -> tuple[int, ...]:
        """The scores without the points that may yet be taken back."""
        return state.scores

    def share_text(self, state: State) -> str | None:
        """A finished game's result for players to copy."""
        return None


class Toggle(Rules):
    """A variant that can be laid over several modes. Its first setting is the switch that turns it on."""

    families: ClassVar[tuple[str, ...]]
    own_settings: ClassVar[tuple[Setting, ...]]
    explanation: ClassVar[str]

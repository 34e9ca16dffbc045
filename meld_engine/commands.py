"""What a driver can ask of a game. Players are seats: their places in `Start.players`, counted from 0."""

from typing import Literal

from msgspec import Struct

Venue = Literal["hot_seat", "slips", "room", "simulated", "recorded", "scripted"]
"""A recorded game was typed up as it was played, with no referee. A scripted one was refereed from a timed file."""


class Command(Struct, frozen=True):
    pass


class Start(Command, frozen=True):
    mode: str
    players: tuple[str, ...]
    """Player ids. Teammates stand next to each other."""
    settings: dict[str, object] = {}
    venue: Venue = "room"
    ai: tuple[int, ...] = ()
    hide_reveals: bool = True
    """On one screen, keep words from the room while they would give a prompt away and speed can decide."""
    follows: str | None = None
    follows_as: Literal["rematch", "next_players"] | None = None
    lists: dict[str, tuple[str, ...]] = {}
    """The designer's own words that the supply draws on, by kind, for the log to keep."""


class Open(Command, frozen=True):
    """Open a lane's next Round. Every mode but Duos has one lane."""

    lane: int = 0


class StartTurn(Command, frozen=True):
    """On one screen: a player asks for their prompt."""

    seat: int


class Submit(Command, frozen=True):
    seat: int
    text: str
    ms: int | None
    """The Timestamp. None where nobody measured it, as for spoken answers."""


class Miss(Command, frozen=True):
    """The Round Timer ran out, or a Medium player passes."""

    seat: int


class Appeal(Command, frozen=True):
    """Once a turn: the player asks the facilitator to allow the word that the Theme check has just refused."""

    seat: int
    ms: int = 0
    """The time already spent. Their clock stops there until the facilitator rules."""


class Uphold(Command, frozen=True):
    """The facilitator turns an appeal down, and the turn goes on."""

    seat: int


class Overrule(Command, frozen=True):
    """The facilitator accepts the word that the Theme check has just refused."""

    seat: int


class AllowRetype(Command, frozen=True):
    seat: int


class Interrupt(Command, frozen=True):
    seat: int
    reason: Literal["pause", "restart", "gap", "stall"]
    """A gap is a jump in time, as when the laptop sleeps. In a stall the app could not work or write."""
    ms: int = 0
    """The time already spent, from which the player's clock will go on."""


class MarkAway(Command, frozen=True):
    """The seat's phone is out of touch during its turn. The turn runs on, but is no evidence on answer time."""

    seat: int


class AllIn(Command, frozen=True):
    """With slips: the writing is over, `ms` after the Round opened. Without this the Round takes no time."""

    ms: int


class Buzzer(Command, frozen=True):
    """Where a sheet's rows end: the Timer has run out between two Rounds."""


class Reveal(Command, frozen=True):
    """Close a Round that everyone has answered, or one that has run for `waited_ms` and so past the game's end."""

    lane: int = 0
    waited_ms: int = 0
    order: tuple[int, ...] = ()
    """With slips: the seats in the order in which they came down, as far as that decides anything."""


class Void(Command, frozen=True):
    lane: int = 0


class Pause(Command, frozen=True):
    reason: Literal["facilitator", "restart", "gap", "stall"] = "facilitator"


class Resume(Command, frozen=True):
    pass


class Leave(Command, frozen=True):
    seat: int


class Undo(Command, frozen=True):
    """Take back the latest ruling or Has left, or a Reveal of slips, even one that ended the game."""


class End(Command, frozen=True):
    """Stop the game as unfinished."""


class PlayCard(Command, frozen=True):
    seat: int
    card: str


class Rule(Command, frozen=True):
    """The table's ruling on two Medium answers that differ."""

    same: bool

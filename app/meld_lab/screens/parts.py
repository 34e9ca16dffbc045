"""What a screen is made of: one body, which names its template, and further parts. Each brings its own actions."""

from collections.abc import Callable, Mapping
from typing import Annotated, ClassVar

import msgspec

from meld_engine.errors import MeldError
from meld_engine.rules import Step
from meld_lab.screens.display import Display


class Message(msgspec.Struct):
    """An action from a browser. `key` is that of the screen on which it was pressed."""

    id: int = 0
    sender: Annotated[str, msgspec.Meta(max_length=40)] = ""
    """Drawn at random when the page loads. With `id` it tells a message that is sent again from a new one."""
    key: str = ""
    action: str = ""
    values: dict[str, Annotated[str, msgspec.Meta(max_length=5000)]] = {}
    ms: Annotated[int, msgspec.Meta(ge=0)] | None = None
    redraw: bool = False
    """On a heartbeat: the browser has been out of touch, and waits for a screen."""
    arrived: float | None = None
    """When it reached the server, by the desk's clock. The hub sets it."""

    def text(self, name: str = "value") -> str:
        return self.values.get(name, "")

    def number(self, name: str = "value") -> int:
        try:
            return int(self.text(name))
        except ValueError:
            raise MeldError("That choice was not understood. Try again.") from None


Actions = dict[str, Callable[[Message], object]]


class Timer(msgspec.Struct):
    """A clock for the browser to run. While `id` stays the same it is never set again."""

    id: str
    elapsed_ms: int
    limit_ms: int | None


class Part(msgspec.Struct, frozen=True, kw_only=True):
    actions: Mapping[str, Callable[[Message], object]] = {}
    lasting: Mapping[str, str] = {}
    """Actions that mean the same a screen later, each with the start of the keys that it may be sent with."""


class Body(Part, frozen=True, kw_only=True):
    """Its fields are its template's variables."""

    template: ClassVar[str]
    private: ClassVar[bool] = False
    """Whether no other phone shows the result of its actions, so that none is drawn again."""
    key: str = ""
    """Changes with every move, so that a repeated or outdated action does nothing."""
    timer: Timer | None = None


class Idle(Body, frozen=True):
    template = "idle"


class NoCookies(Body, frozen=True):
    template = "no_cookies"


class GameBody(Body, frozen=True):
    display: Display
    step: Step | None = None


class Intro(GameBody, frozen=True):
    template = "intro"


class CardsShown(GameBody, frozen=True):
    template = "cards"


class HandOver(GameBody, frozen=True, kw_only=True):
    template = "hand_over"
    seat: int


class Waiting(GameBody, frozen=True):
    template = "waiting"


class Race(GameBody, frozen=True):
    template = "race"


class ReadyToReveal(GameBody, frozen=True):
    template = "all_in"


class Revealed(GameBody, frozen=True):
    template = "reveal"


class Paused(GameBody, frozen=True):
    template = "paused"


class GameOver(GameBody, frozen=True):
    template = "end"

"""A screen: what one viewer sees now, and all that they can do."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated

import msgspec

from meld_engine.errors import MeldError
from meld_lab.templating import templates_of

TEMPLATES = templates_of("meld_lab.screens")


class Message(msgspec.Struct):
    """An action from a browser. `key` is that of the screen on which it was pressed."""

    id: int = 0
    sender: Annotated[str, msgspec.Meta(max_length=40)] = ""
    """Drawn at random when the page loads. With `id` it tells a message that is sent again from a new one."""
    key: str = ""
    action: str = ""
    values: dict[str, Annotated[str, msgspec.Meta(max_length=5000)]] = {}
    ms: Annotated[int, msgspec.Meta(ge=0)] | None = None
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


@dataclass
class Screen:
    key: str
    """Changes with every move, so that a repeated or outdated action does nothing."""
    template: str
    context: dict[str, object] = field(default_factory=dict)
    actions: Actions = field(default_factory=dict)
    timer: Timer | None = None
    lasting: dict[str, str] = field(default_factory=dict)
    """Actions that mean the same a screen later, each with the start of the keys that it may be sent with."""
    unseen: frozenset[str] = frozenset()
    """Actions whose result no other phone shows, so that none is drawn again."""

    def accepts(self, message: Message) -> bool:
        start = self.lasting.get(message.action)
        current = message.key == self.key if start is None else message.key.startswith(start)
        return current and message.action in self.actions

    def html(self) -> str:
        return TEMPLATES.get_template(f"{self.template}.html").render(self.context, offered=self.actions)

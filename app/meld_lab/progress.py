"""Long work says here how far it has got. The command or page that started it listens, and shows that."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Tally(NamedTuple):
    what: str
    done: int
    total: int

    def __str__(self) -> str:
        return f"{self.what}: {self.done:,} of {self.total:,}"


_listener: ContextVar[Callable[[Tally], object] | None] = ContextVar("listener", default=None)


def report(what: str, done: int, total: int) -> None:
    if listener := _listener.get():
        listener(Tally(what, done, total))


@contextmanager
def listening(listener: Callable[[Tally], object] | None) -> Iterator[None]:
    """Hear the reports of this thread's work. With None nobody does, as for a step of work that reports itself."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)

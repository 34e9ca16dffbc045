"""The sentences that say why a Round came out as it did. They name seats, so that no event ever holds a name."""

import re
from collections.abc import Iterable, Sequence

_SEAT = re.compile(r"\{(\d+)\}")
_LOOKING_AHEAD = re.compile(
    r" yet(?=\.)| (Bridge these words|Start again from a fresh Seed|(Their Leg|The Final) goes on)\."
)


def who(seats: Iterable[int]) -> str:
    return listed([f"{{{seat}}}" for seat in seats])


def listed(items: Sequence[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"


def margin(ms: int) -> str:
    """A gap in seconds, to one decimal unless that would show it as nothing."""
    return f"{ms / 1000:.1f} s" if ms >= 100 else f"{ms / 1000:.3f} s"


def as_last(why: str) -> str:
    """For a Round after which the game turned out to end: without what it says of the next."""
    return _LOOKING_AHEAD.sub("", why)


def with_names(sentence: str, names: Sequence[str]) -> str:
    return _SEAT.sub(lambda seat: names[int(seat[1])] if int(seat[1]) < len(names) else seat[0], sentence)

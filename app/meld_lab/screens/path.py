"""Lays out Reveals as a picture: columns of words, with a line for each player that runs through their words."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from meld_engine.views import Shown


@dataclass
class Cluster:
    """The players on one word. It has no word if they missed, or if the viewer may not see it."""

    word: str | None
    seats: tuple[int, ...]
    missed: bool
    matched: bool


@dataclass
class Column:
    clusters: list[Cluster]
    lines: list[tuple[int, float, float]]
    """For each player: the seat, and the heights (0 to 100) at which their line comes in and arrives."""


@dataclass
class Strand:
    """Rounds that follow from one another, from a Seed or two cards."""

    first: Shown
    opening: tuple[str, ...]
    columns: list[Column] = field(default_factory=list)


def clusters(shown: Shown, needed: int) -> list[Cluster]:
    """`needed` is how many players make a match."""
    grouped = {seat for group in shown.reveal.groups for seat in group}
    alone = [(seat,) for seat in shown.seats if seat not in grouped]
    together = [*shown.reveal.groups, *alone]
    if len(shown.seats) <= 3:
        together.sort()
    ruled = bool(shown.ruled_same)
    return [
        Cluster(_spellings(shown, seats), seats, seats[0] in shown.missed, len(seats) >= needed or ruled)
        for seats in together
    ]


def _spellings(shown: Shown, seats: tuple[int, ...]) -> str | None:
    """Under a house rule, forms of one word match: "goose / geese"."""
    return " / ".join(dict.fromkeys(shown.words[seat] for seat in seats if seat in shown.words)) or None


def strands(reveals: Iterable[Shown], needed: int) -> list[Strand]:
    """The readable Reveals, team by team."""
    found: list[Strand] = []
    heights: dict[int, float] = {}
    for shown in sorted((shown for shown in reveals if shown.references), key=lambda shown: shown.lane):
        if not found or phase_of(found[-1].first) != phase_of(shown) or is_from_a_seed(shown):
            found.append(Strand(shown, tuple(sorted(_references(shown)))))
            heights = {}
        column = clusters(shown, needed)
        now = {seat: (row + 0.5) / len(column) * 100 for row, cluster in enumerate(column) for seat in cluster.seats}
        found[-1].columns.append(Column(column, [(seat, heights.get(seat, 50), now[seat]) for seat in now]))
        heights = now
    return found


def is_from_a_seed(shown: Shown) -> bool:
    return _references(shown) == {shown.seed}


def _references(shown: Shown) -> set[str]:
    return {word for words in shown.references.values() for word in words}


def phase_of(shown: Shown) -> tuple[int, str, int]:
    return shown.lane, shown.phase, shown.phase_number

"""Puts figures into a sentence that claims no more than their counts bear."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from meld_engine.wording import count, listed
from meld_lab.reports.report import Cell
from meld_lab.stats.estimators import MIN_UNITS, critical_t

BEYOND_CHANCE = 0.05
_NAMED = 3
"""Of more figures than this, a sentence gives the two ends."""


class Figure(NamedTuple):
    """What one row of a chart comes to."""

    label: str
    value: float
    text: str
    """The value as it is read out, such as "by Round 7"."""
    basis: str = ""
    """Its count, such as "45 games"."""
    low: float | None = None
    high: float | None = None
    size: int = MIN_UNITS
    """The number of observations."""
    units: int = MIN_UNITS
    """The number of groups, players or games that they come from."""
    unit: str = "group"
    phrase: str = ""
    """The label within a sentence, such as "with 4 players"."""
    cell: Cell | None = None
    colour: str = ""
    """Rows with the same one are drawn alike."""
    parts: dict[str, int] | None = None
    """The kinds that its hits are of."""
    middle: tuple[float, float] | None = None
    """Where the middle half of its observations lie."""
    expected: float | None = None
    chance: float | None = None
    """How often chance alone would set some row as far apart, where that has been worked out."""
    mark: str = ""
    """What it is called for standing out."""

    @property
    def thin(self) -> bool:
        return min(self.size, self.units) < MIN_UNITS

    @property
    def said(self) -> str:
        return f"{self.text} {self.phrase} ({self.basis})"


def percent(share: float) -> str:
    """In whole numbers, unless that would hide a rare thing or make a common one look certain."""
    if 0 < share < 0.0005:
        return "under 0.1%"
    return f"{share:.1%}" if 0 < share < 0.095 or 0.99 < share < 1 else f"{share:.0%}"


def so_far(units: int, unit: str = "group") -> str:
    """The end of a sentence about a figure from this many groups or players."""
    return "." if units >= MIN_UNITS else f", but that is only {count(units, unit)}."


def comparison(figures: Sequence[Figure]) -> str:
    """The lowest and the highest, of those with enough data if two have, and whether the gap is clear."""
    solid = [each for each in figures if not each.thin]
    ranked = sorted(solid if len(solid) > 1 and len(figures) > _NAMED else figures, key=lambda each: each.value)
    named = ranked if len(ranked) <= _NAMED else [ranked[0], ranked[-1]]
    gap = "gap" if len(figures) == 2 else "widest gap"
    return listed([each.said for each in named]) + verdict(ranked[0], ranked[-1], len(ranked), gap)


def verdict(lower: Figure, higher: Figure, among: int = 2, gap: str = "gap") -> str:
    for each in (lower, higher):
        if each.thin:
            few = f"only {count(each.units, each.unit)}" if each.units < MIN_UNITS else "so few"
            return f". With {few} on one side, it is too early to compare."
    if lower.text == higher.text:
        return ". No difference shows."
    clear = clearly_apart(lower, higher, among) if lower.chance is None else lower.chance <= BEYOND_CHANCE
    return f". The {gap} is clear." if clear else f". The {gap} may be chance."


def clearly_apart(lower: Figure, higher: Figure, among: int = 2) -> bool:
    """Whether their 95% ranges are apart, and by enough for the pairs of `among` rows to choose from (Bonferroni)."""
    if lower.thin or higher.thin or lower.high is None or higher.low is None or lower.high >= higher.low:
        return False
    widening = critical_t(1 - BEYOND_CHANCE / math.comb(among, 2), math.inf) / critical_t(0.95, math.inf)
    spread = math.hypot(lower.high - lower.value, higher.value - higher.low)
    return math.isinf(higher.value) or higher.value - lower.value > widening * spread


def ranking(figures: Sequence[Figure], noun: str) -> str:
    """The two ends, and how often chance alone would single out one of so many."""
    ranked = sorted([each for each in figures if each.size >= MIN_UNITS] or figures, key=by_evidence(figures))
    if ranked[0].text == ranked[-1].text:
        return f"{ranked[0].text} for every {noun}."
    furthest = min(reversed(figures), key=lambda each: (each.chance, each not in (ranked[0], ranked[-1])))
    ends = f"{_with_equals(ranked[-1], ranked)} at the top, and {_with_equals(ranked[0], ranked)} at the bottom."
    chance = furthest.chance or 0
    if chance > BEYOND_CHANCE and all(each.unit == "game" and each.units == 1 for each in figures):
        return f"{ends} With one game for each {noun}, it is too early to compare."
    often = "nearly all" if chance > 0.95 else "under 1% of" if chance < 0.01 else f"{chance:.0%} of"
    luck = f"among {count(len(figures), noun)}, luck alone gives such a gap in {often} playtests."
    if chance > BEYOND_CHANCE:
        return f"{ends} That may be chance: {luck}"
    return f"{ends} Allowing for which games each was in, {furthest.label} stands out: {luck}"


def _with_equals(figure: Figure, figures: Sequence[Figure]) -> str:
    others = sum(each.text == figure.text for each in figures) - 1
    return figure.said + f" and {count(others, 'other')}" * bool(others)


def by_evidence(figures: Sequence[Figure]) -> Callable[[Figure], tuple[float, int]]:
    """A key that sorts by value, and puts those of equal value that have most data nearest the ends."""
    middle = sorted(each.value for each in figures)[len(figures) // 2]
    return lambda each: (each.value, each.size if each.value > middle else -each.size)

"""Puts a report's figures into one sentence that claims no more than its counts bear."""

from collections.abc import Callable
from typing import NamedTuple

import polars as pl

from meld_engine.wording import count
from meld_lab.reports.comparing import Split, split_of
from meld_lab.reports.style import mode_title
from meld_lab.stats.estimators import MIN_UNITS


class Figure(NamedTuple):
    """What one mode, or one part of a mode, comes to."""

    value: float
    low: float
    high: float
    size: int
    """The number of observations."""
    units: int | None
    """The number of groups or players that they come from, if it is known."""
    text: str
    """The value as it is read out, such as "by Round 7"."""
    basis: str
    """Its count, such as "45 games"."""
    unit: str = "group"

    @property
    def thin(self) -> bool:
        return self.size < MIN_UNITS or (self.units is not None and self.units < MIN_UNITS)


def percent(share: float) -> str:
    """In whole numbers, unless that would hide a rare thing or make a common one look certain."""
    if 0 < share < 0.0005:
        return "under 0.1%"
    return f"{share:.1%}" if 0 < share < 0.095 or 0.99 < share < 1 else f"{share:.0%}"


def so_far(units: int | None, unit: str = "group") -> str:
    """The end of a sentence about a figure from this many groups or players."""
    if units is None or units >= MIN_UNITS:
        return "."
    return f", but that is only {count(units, unit)}."


def comparison(
    frame: pl.DataFrame,
    lead: str,
    figure_of: Callable[[pl.DataFrame], Figure],
    alone: Callable[[pl.DataFrame], str] | None = None,
) -> str:
    """The lowest and highest of the modes or, if the frame is split, of the parts of the mode with most data.

    `lead` opens the sentence, in lower case. `alone` says more than it and the figure would, where there is only one.
    A mode that alone has enough data speaks for itself.
    """
    split = split_of(frame)
    rows = frame.partition_by(split.columns, as_dict=True)
    figures = {key: figure_of(part) for key, part in rows.items()}
    if split.column:
        by_mode = [{key: each for key, each in figures.items() if key[0] == mode} for mode, *_ in figures]
        figures = max(by_mode, key=lambda parts: (len(parts) > 1, sum(each.size for each in parts.values())))
    solid = {key: each for key, each in figures.items() if not each.thin}
    if len(figures) == 1 or (len(solid) == 1 and not split.column):
        [(key, only)] = (solid or figures).items()
        found = alone(rows[key]) if alone else f"{lead} {only.text} ({only.basis})".lstrip()
        if split.column:
            return f"There is nothing to compare yet: in {mode_title(key[0])} {_name(split, key)}, {found}."
        end = so_far(only.units, only.unit) if len(figures) == 1 else "; no other mode has enough play to compare."
        return f"In {mode_title(key[0])}, {found}{end}"
    first, *_, last = sorted((solid if len(solid) > 1 else figures).items(), key=lambda item: item[1].value)
    ends = " and ".join(f"{each.text} {_name(split, key)} ({each.basis})" for key, each in (first, last))
    found = f"{lead} {ends}{verdict(first[1], last[1])}".lstrip()
    return f"In {mode_title(first[0][0])}, {found}" if split.column else found[0].upper() + found[1:]


def _name(split: Split, key: tuple[object, ...]) -> str:
    return split.phrase.format(split.shown(key[1])) if split.column else f"in {mode_title(str(key[0]))}"


def verdict(lower: Figure, higher: Figure) -> str:
    """A gap counts as clear only if the two 95% intervals are apart, which allows for having picked the extremes."""
    for each in (lower, higher):
        if each.thin:
            few = f"only {count(each.units, each.unit)}" if each.units and each.units < MIN_UNITS else "so few"
            return f", but with {few} on one side it is too early to compare."
    if lower.text == higher.text:
        return ": no difference shows."
    return ": a clear gap." if lower.high < higher.low else ", but that gap may be chance."

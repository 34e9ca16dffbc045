"""Filters that imply other filters, and the games that the filters leave out."""

from dataclasses import replace
from typing import NamedTuple

from meld_engine.registry import mode_named
from meld_lab.store.reader import Filters, Reader


class PassedOver(NamedTuple):
    """The games that fit the filters but for one switch."""

    other_source: int
    """Simulated games if people's were asked for, and the other way round."""
    ai: int
    proposals: int
    excluded: int


def as_meant(filters: Filters) -> Filters:
    """Whoever asks for nothing but proposed modes is asking for proposals. A mode that does not exist is an error."""
    proposed = [mode_named(mode).proposal for mode in filters.modes]
    return replace(filters, proposals=True) if proposed and all(proposed) else filters


def passed_over(reader: Reader, trait: str = "") -> PassedOver:
    """Among the games that have this trait, if one is given."""
    with reader.refiltered(simulated=None, ai=True, proposals=True, excluded=True) as wider:
        asked = {name: bool(getattr(reader.filters, name)) for name in ("simulated", "ai", "proposals")}
        return PassedOver(*wider.frame("reports/passed_over", trait=trait, **asked).row(0))

"""What the filters mean beyond their letter, and why they picked nothing."""

from dataclasses import replace
from typing import NamedTuple

from meld_engine.registry import mode_named
from meld_lab.store.connection import sql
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


def passed_over(reader: Reader, condition: str = "true") -> PassedOver:
    """Among the games that meet this SQL condition."""
    query = f"{sql('reports/passed_over')} WHERE {condition}"
    with reader.refiltered(simulated=None, ai=True, proposals=True, excluded=True) as wider:
        counts = PassedOver(*wider.query(query, simulated=bool(reader.filters.simulated)).row(0))
    return counts._replace(
        ai=counts.ai * (not reader.filters.ai), proposals=counts.proposals * (not reader.filters.proposals)
    )

"""What the designer wants of each measure."""

import math
from dataclasses import dataclass

import numpy as np

from meld_engine.errors import MeldError
from meld_lab.stats.estimators import Numbers
from meld_lab.store.database import Store
from meld_lab.store.reader import Reader
from meld_lab.store.state import StateKey

MARK = 0.5
"""One unit of loss in ratings."""
_FACTOR, _OF_A_SHARE = 1.25, 0.5
"""One unit outside an aim: this factor on a length or a count, and this part of the aim for a share."""


@dataclass(frozen=True)
class Aim:
    """The range in which a measure should lie. Either end may be open."""

    low: float | None = None
    high: float | None = None

    def __post_init__(self) -> None:
        if not self.edges or not all(map(math.isfinite, self.edges)):
            raise MeldError("An aim needs a least value, a most value or both. Fill in at least one.")
        if self.low is not None and self.high is not None and self.low >= self.high:
            raise MeldError("An aim's least value must be below its most. Swap them, or clear one.")

    @property
    def edges(self) -> list[float]:
        return [edge for edge in (self.low, self.high) if edge is not None]

    def miss(self, values: Numbers, share: bool) -> Numbers:
        """How far outside the aim each value is, in units of loss.

        >>> Aim(high=0.1).miss(np.array([0.05, 0.15]), share=True).round(3).tolist()
        [0.0, 1.0]
        """
        above = 0 if self.high is None else _beyond(values, self.high, share)
        below = 0 if self.low is None else -_beyond(values, self.low, share)
        return np.asarray(np.maximum(np.maximum(above, below), 0))

    def slack(self, shares: Numbers) -> Numbers:
        """How far inside the aim each share is, in the same units: what is lost by a remedy that nothing called for."""
        above = -np.inf if self.high is None else _beyond(shares, self.high, True)
        below = -np.inf if self.low is None else -_beyond(shares, self.low, True)
        return np.asarray(np.maximum(-np.maximum(above, below), 0))


def _beyond(values: Numbers, edge: float, share: bool) -> Numbers:
    least = max(edge, 1e-3)
    if share:
        return (values - edge) / (least * _OF_A_SHARE)
    return np.asarray(np.log(np.maximum(values, 1e-3) / least) / math.log(_FACTOR))


_AIMS = {False: StateKey("aims", dict[str, Aim], {}), True: StateKey("demo_aims", dict[str, Aim], {})}


def stored_aims(reader: Reader, demo: bool = False) -> dict[str, Aim]:
    """The aims that the designer has edited, by their cards' names. The demo has its own."""
    return _AIMS[demo].read(reader.connection)


def set_aim(store: Store, card: str, aim: Aim | None, demo: bool = False) -> None:
    """None puts the card's own aim back."""
    others = {name: each for name, each in store.get(_AIMS[demo]).items() if name != card}
    store.put(_AIMS[demo], others | ({card: aim} if aim else {}))


def reset_demo_aims(store: Store) -> None:
    store.put(_AIMS[True], {})

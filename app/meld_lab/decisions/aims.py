"""What the designer wants of each measure."""

import math
from dataclasses import dataclass

from meld_engine.errors import MeldError
from meld_lab.store.database import Store
from meld_lab.store.reader import Reader
from meld_lab.store.state import StateKey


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

    def side(self, value: float) -> int:
        """-1 below the aim, 0 within it, 1 above it."""
        if self.high is not None and value > self.high:
            return 1
        return -1 if self.low is not None and value < self.low else 0


_AIMS = StateKey("aims", dict[str, Aim], {})


def stored_aims(reader: Reader) -> dict[str, Aim]:
    """The aims that the designer has edited, by their cards' names."""
    return _AIMS.read(reader.connection)


def set_aim(store: Store, card: str, aim: Aim | None) -> None:
    """None puts the card's own aim back."""
    others = {name: each for name, each in store.get(_AIMS).items() if name != card}
    store.put(_AIMS, others | ({card: aim} if aim else {}))

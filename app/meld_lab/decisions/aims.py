"""What the designer wants of each measure, kept in the database's preferences."""

import json
import math
from dataclasses import asdict, dataclass

from meld_engine.errors import MeldError
from meld_lab.store.database import Store
from meld_lab.store.reader import Reader

_PREFERENCE = "aims"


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


def stored_aims(reader: Reader) -> dict[str, Aim]:
    """The aims that the designer has edited, by their cards' `aim_name`."""
    rows = reader.frame("decisions/aims", preference=_PREFERENCE)
    aims = {card: fields for text in rows["value"] for card, fields in json.loads(text).items()}
    return {card: Aim(fields.get("low"), fields.get("high")) for card, fields in aims.items()}


def set_aim(store: Store, aim_name: str, aim: Aim | None) -> None:
    """None puts the card's own aim back."""
    aims = {name: fields for name, fields in store.preference(_PREFERENCE, {}).items() if name != aim_name}
    store.set_preference(_PREFERENCE, aims | ({aim_name: asdict(aim)} if aim else {}))

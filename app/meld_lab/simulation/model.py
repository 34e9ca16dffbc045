"""The few numbers that say how simulated players behave. docs/simulator.md gives the method."""

from functools import cache
from pathlib import Path

import msgspec

FITTED_FILE = Path(__file__).with_name("fitted.json")


class Model(msgspec.Struct, frozen=True):
    """The fields without a default are fitted to people. The others are assumed, until a refit replaces them."""

    opening_focus: float
    """How strongly players favour the likeliest answers to one word. At 0, any that comes to mind will do."""
    bridging_focus: float
    """The same, for several reference words."""
    wander: float
    """The share of answers to one word that go one association further than the first thought."""
    stray_share: float
    """The share of players who nearly always wander when bridging. A pair that holds one of them stalls."""
    seconds: float = 6.0
    """The median answer time."""
    seconds_spread: float = 0.55
    """The standard deviation of one player's log answer times."""


@cache
def shipped_model() -> Model:
    return msgspec.json.decode(FITTED_FILE.read_bytes(), type=Model)

"""What the open questions need, as plain data. The Decision board fills it in, and a plan can be redone without it."""

from typing import Literal

from msgspec import Struct

from meld_engine.settings import Settings, Value
from meld_lab.simulation.table_time import Pace


class Side(Struct, frozen=True):
    """Games of these modes, with these settings."""

    modes: tuple[str, ...]
    settings: Settings = {}
    ai: int = 0
    label: str = ""
    """The alternative that this side tries, if it is one, as the board would say it."""


class Need(Struct, frozen=True):
    card: str
    title: str
    evidence: tuple[tuple[Side, ...], ...]
    """Each entry is one side whose games count, or two that count as far as both are played."""
    games: float
    """How many more usual games give an even chance of settling it."""
    grows_with: Literal["games", "raters", "turns"] = "games"
    """What makes one game worth more than another."""
    fewest_players: int = 2
    on_phones: float = 1
    on_one_keyboard: float = 1
    """What a game there is worth."""
    closed: bool = False
    """Whether it is settled or decided."""
    obstacle: str = ""
    """Why more games are unlikely to settle it."""

    @property
    def name(self) -> str:
        """As it stands within a sentence."""
        return f"“{self.title}”" if self.title.endswith("?") else self.title

    def stands_in(self, side: Side) -> bool:
        """Whether the side is of modes that the question is not about, and is there only to be compared with."""
        return not side.label and any(side in others for _, *others in self.evidence)


class Briefing(Struct, frozen=True):
    needs: tuple[Need, ...]
    defaults: dict[str, dict[int, dict[str, Value]]]
    """By mode and room size: the settings that games start from, where those are not the written ones."""
    pace: Pace
    evidence: str = ""
    """A fingerprint of the games, ratings, aims and decisions that it was made from."""

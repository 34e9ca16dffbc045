"""A mode together with whatever keeps its games apart from the mode's usual ones."""

from functools import lru_cache
from typing import NamedTuple

from meld_engine.registry import MODES, TOGGLES, settings_of
from meld_engine.rules import Rules


class Variant(NamedTuple):
    """Exports and reports show it by a name, such as `points+blackout+matching=forms`. Only `named` reads one."""

    mode: str
    changes: tuple[tuple[str, str], ...] = ()
    """Each setting that sets it apart, with its value if it is a house rule."""
    final: bool = False
    """Whether Elimination's Final alone is meant."""

    @staticmethod
    @lru_cache(maxsize=256)
    def named(name: str) -> "Variant":
        mode, *changes = name.removesuffix(":final").split("+")
        return Variant(mode, tuple(change.partition("=")[::2] for change in changes), name.endswith(":final"))

    @property
    def rules(self) -> Rules | None:
        """None if the mode has since been removed."""
        return MODES.get(self.mode)

    @property
    def without_proposals(self) -> "Variant":
        kept = tuple((name, value) for name, value in self.changes if not (name in TOGGLES and TOGGLES[name].proposal))
        return Variant(self.rules.base if self.rules and self.rules.proposal else self.mode, kept, self.final)

    @property
    def proposal(self) -> bool:
        return bool(self.rules and self.rules.proposal) or self != self.without_proposals

    @property
    def title(self) -> str:
        settings = {each.name: each for each in settings_of(self.mode)} if self.rules else {}
        parts = [self.rules.title if self.rules else self.mode]
        for name, value in self.changes:
            if value and name in settings:
                parts.append(f"{settings[name].label}: {settings[name].shown(value)}")
            else:
                parts.append(f"{name.replace('_', ' ').title()} {value}".strip())
        return " + ".join(parts) + (" (proposal)" if self.proposal else "") + (", the Final" if self.final else "")

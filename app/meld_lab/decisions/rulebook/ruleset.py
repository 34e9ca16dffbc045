"""The game that a set of decisions makes: which modes it has, and their settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from meld_engine.registry import MODES, TOGGLES, mode_named, settings_of
from meld_engine.settings import Setting, Settings, Value
from meld_engine.text.clauses import CHOICES, BySize, Terms
from meld_lab.branding import GAME
from meld_lab.store.decisions import bearing_on, defaults_under, fates, fates_in_effect
from meld_lab.store.tables import Decision

_CARD_OF_CHOICE = {"ai_seats": "ai_seats", "odd_one_out_scoring": "odd_one_out"}


@dataclass(frozen=True)
class Ruleset:
    """Without decisions, the written rules."""

    decisions: Mapping[str, Decision] = field(default_factory=dict)
    name: str = GAME

    def decided(self, card: str) -> Value:
        return self.decisions[card].value_for(None) if card in self.decisions else None

    @cached_property
    def modes(self) -> list[str]:
        """A written mode is in unless it was cut, and a proposal only once it is to ship."""
        fate = fates_in_effect(self.decisions)
        return [
            mode
            for mode, rules in MODES.items()
            if (fate.get(mode) == "ship" if rules.proposal else fate.get(mode) != "cut")
        ]

    def toggles(self, mode: str) -> list[str]:
        """Those that a host can switch: the ones that are to ship, or are on by default and were not cut."""
        fate, defaults = fates(self.decisions), defaults_under(self.decisions, mode, None)
        return [
            name
            for name in TOGGLES
            if name in defaults and (fate.get(name) == "ship" or (defaults[name] and fate.get(name) != "cut"))
        ]

    def title(self, mode: str) -> str:
        return mode_named(mode).title.replace(GAME, self.name)

    def settings(self, mode: str) -> list[Setting]:
        """Without the lab's own choice of word lists."""
        own = [each for name in self.toggles(mode) for each in TOGGLES[name].own_settings]
        return [each for each in (*mode_named(mode).settings, *own) if not each.chooses_words]

    def defaults(self, mode: str, players: int | None = None) -> Settings:
        decided = defaults_under(self.decisions, mode, players)
        return {each.name: decided[each.name] for each in self.settings(mode)}

    def by_players(self, mode: str) -> dict[int, Settings]:
        """For each size of room, the settings that were decided by size."""
        own = {each.name for each in settings_of(mode)}
        names = [each.setting for each in bearing_on(self.decisions, mode) if each.sizes and each.setting in own]
        sizes = {size: defaults_under(self.decisions, mode, size) for size in MODES[mode].players if names}
        return {size: {name: values[name] for name in names if name} for size, values in sizes.items()}

    def by_size(self, mode: str) -> dict[str, BySize]:
        """The numbers that differ between sizes of room."""
        numbers: dict[str, dict[int, int]] = {}
        for size, values in self.by_players(mode).items():
            for name, value in values.items():
                if isinstance(value, int):
                    numbers.setdefault(name, {})[size] = value
        return {name: values for name, values in numbers.items() if len(set(values.values())) > 1}

    def terms_of(self, mode: str) -> Terms:
        """All that the text of a mode's rules depends on, whether or not it is in the game."""
        defaults = self.defaults(mode)
        chosen = {name: self.decided(card) or CHOICES[name] for name, card in _CARD_OF_CHOICE.items()}
        if defaults.get("odd_one_out", "off") != "off":
            chosen["odd_one_out_scoring"] = defaults["odd_one_out"]
        offers = {f"offers_{name}": name in self.toggles(mode) for name in TOGGLES}
        return {**defaults, **self.by_size(mode), **chosen, **offers}

    @cached_property
    def terms(self) -> dict[str, Terms]:
        return {mode: self.terms_of(mode) for mode in self.modes}

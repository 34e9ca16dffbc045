"""A planned game, and the slot of an evening that it is played in."""

import math
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from meld_engine.registry import defaults_of, mode_named, settings_of
from meld_engine.settings import Setting, Settings, Value
from meld_engine.wording import count
from meld_lab.play.venues import LiveVenue
from meld_lab.simulation.table_time import LONGEST_CLASSIC, Pace, usual_seconds
from meld_lab.store.experiments import Assignment

MAX_TABLES, FULL_TABLE, BREAK_MINUTES = 15, 10, 10
_CHANGEOVER_SECONDS, _RATING_SECONDS = 45, 10
"""Assumed: to seat people and read the rules, and for one person to rate a game."""


class PlannedGame(Struct, frozen=True):
    mode: str
    settings: Settings
    """Those that differ from the written defaults."""
    people: int
    ai: int = 0
    rated: bool = False
    minutes: int = 0
    """At the table, with the changeover and any ratings."""
    seats: tuple[str, ...] = ()
    """Player ids, with teammates side by side."""
    why: str = ""
    cards: tuple[str, ...] = ()
    """The questions that it helps to answer."""
    warm_up: bool = False
    arm: Assignment | None = None

    @property
    def advice(self) -> str:
        """A cap is a house rule, and would keep the game out of the written rules' figures."""
        endless = mode_named(self.mode).ends_on_match and not self.settings.get("round_cap")
        return f"End it if {LONGEST_CLASSIC} Rounds bring no match." if endless else ""

    @property
    def kind(self) -> str:
        return kind_of(self.mode, self.settings)

    @property
    def title(self) -> str:
        values = defaults_of(self.mode) | self.settings
        changed = [each for each in settings_of(self.mode) if each.is_changed(values)]
        details = [_in_words(each, values[each.name]) for each in changed]
        if self.ai:
            details.append(count(self.ai, "AI seat"))
        title = mode_named(self.mode).title
        return f"{title} ({', '.join(details)})" if details else title


def kind_of(mode: str, settings: Settings) -> str:
    """What makes for variety."""
    return f"{mode} {settings.get('theme')}"


def _in_words(setting: Setting, value: Value) -> str:
    name, _, unit = setting.label.removesuffix(")").partition(" (")
    if setting.limits and unit.endswith("s") and isinstance(value, int):
        return f"{name} {count(value, unit.removesuffix('s'))}"
    return f"{name} {value}" if setting.limits else f"{name}: {setting.shown(value)}"


class Slot(Struct, frozen=True):
    """Games that run side by side or, without any, a break."""

    evening: int
    games: tuple[PlannedGame, ...] = ()
    compares: tuple[str, int] | None = None
    """The card, and which of its two options is played."""

    @property
    def minutes(self) -> int:
        return max((game.minutes for game in self.games), default=BREAK_MINUTES)

    @property
    def seats(self) -> list[str]:
        return [person for game in self.games for person in game.seats]


def with_starts(slots: Sequence[Slot], first: int = 0) -> list[tuple[int, Slot]]:
    """One evening's slots, each with its minute."""
    return list(zip(accumulate((slot.minutes for slot in slots), initial=first), slots, strict=False))


def timed(game: PlannedGame, venue: LiveVenue, pace: Pace) -> PlannedGame:
    """With its minutes, which are rounded up from a quarter past."""
    seconds = usual_seconds(game.mode, game.people + game.ai, game.settings, venue, pace)
    return replace(game, minutes=math.ceil((seconds + overhead_seconds(game, venue)) / 60 - 0.25))


def overhead_seconds(game: PlannedGame, venue: LiveVenue) -> int:
    raters_in_turn = (2 if venue == "room" else game.people) if game.rated else 0
    return _CHANGEOVER_SECONDS + _RATING_SECONDS * raters_in_turn


def off_default(mode: str, values: Settings) -> Settings:
    return {each.name: values[each.name] for each in settings_of(mode) if each.is_changed(values)}

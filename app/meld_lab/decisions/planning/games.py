"""A planned game, and the slot of an evening that it is played in."""

import math

from msgspec import Struct

from meld_engine.registry import defaults_of, mode_named, settings_of
from meld_engine.settings import Setting, Settings, Value
from meld_engine.wording import count
from meld_lab.simulation.table_time import Pace, usual_seconds

MAX_TABLES = 15
CHANGEOVER_SECONDS, _RATING_SECONDS = 45, 10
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
    """The questions that it is played for."""
    added: bool = False
    """Whether the designer put it in."""
    warm_up: bool = False

    @property
    def title(self) -> str:
        values = defaults_of(self.mode) | self.settings
        changed = [each for each in settings_of(self.mode) if each.is_changed(values)]
        details = [_in_words(each, values[each.name]) for each in changed]
        if self.ai:
            details.append(count(self.ai, "AI seat"))
        title = mode_named(self.mode).title
        return f"{title} ({', '.join(details)})" if details else title


def _in_words(setting: Setting, value: Value) -> str:
    name, _, unit = setting.label.removesuffix(")").partition(" (")
    if setting.limits and unit.endswith("s") and isinstance(value, int):
        return f"{name} {count(value, unit.removesuffix('s'))}"
    return f"{name} {value}" if setting.limits else f"{name}: {setting.shown(value)}"


class Slot(Struct, frozen=True):
    """Games that run side by side."""

    evening: int
    games: tuple[PlannedGame, ...]

    @property
    def minutes(self) -> int:
        return max(game.minutes for game in self.games)


def minutes_for(game: PlannedGame, one_keyboard: bool, pace: Pace) -> int:
    seconds = CHANGEOVER_SECONDS + usual_seconds(
        game.mode, game.people + game.ai, game.settings, "hot_seat" if one_keyboard else "room", pace
    )
    return math.ceil((seconds + rating_seconds(game, one_keyboard)) / 60 - 0.25)


def rating_seconds(game: PlannedGame, one_keyboard: bool) -> int:
    if not game.rated:
        return 0
    return _RATING_SECONDS * (game.people if one_keyboard else 2)


def table_sizes(people: int, tables: int) -> list[int]:
    """As even as can be, the largest first."""
    return [(people + table) // tables for table in reversed(range(tables))]

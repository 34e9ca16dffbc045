"""What games are worth to each question, and the chance that they settle it.

The chance follows a Hill curve in the number of usual games: n² / (n² + h²), where h is the need's own. A comparison
counts 4ab / (a + b) for a games on one side and b on the other, which is what the variance of a difference allows.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from meld_engine.registry import USUAL_ROOM_SIZE, defaults_of, house_rules_on, mode_named
from meld_lab.decisions.planning.games import PlannedGame
from meld_lab.decisions.planning.needs import Briefing, Need
from meld_lab.simulation.table_time import clock_minutes

Numbers = NDArray[np.float64]
_USUAL_MINUTES = 4
_GAME_VARIANCE, _RATER_VARIANCE = 0.09, 0.45
"""Of a mark, as the board's model of ratings assumes them."""
_CAN_SETTLE = 0.75
"""The others lie too near their aim for a few evenings to tell. It is from tests/benchmarks/plans.py."""
_THEMED = 0.5
"""A Theme changes how often people match, so such a game says less about the pace of the others."""


class Forecast:
    """Counts are vectors with two places for each entry of each need's evidence: its first side and its second."""

    def __init__(self, briefing: Briefing, needs: Sequence[Need], one_keyboard: bool) -> None:
        self.needs, self._briefing, self._one_keyboard = needs, briefing, one_keyboard
        entries = [(number, sides) for number, need in enumerate(needs) for sides in need.evidence]
        self._owners = np.array([number for number, _ in entries], np.intp)
        self._compared = np.array([len(sides) == 2 for _, sides in entries], bool)
        self._even = np.array([need.games for need in needs], float)
        self._worths: dict[object, Numbers] = {}
        self.places = [
            (2 * entry + place, number, side)
            for entry, (number, sides) in enumerate(entries)
            for place, side in enumerate(sides)
        ]
        """Each side, with its place in a count and its need's number."""

    def nothing(self) -> Numbers:
        return np.zeros(2 * len(self._owners))

    def venue_worth(self, need: Need) -> float:
        return need.on_one_keyboard if self._one_keyboard else need.on_phones

    def worth(self, game: PlannedGame) -> Numbers:
        """In usual games. Do not alter the result."""
        key = game.mode, tuple(game.settings.items()), game.people, game.ai, game.rated
        if key not in self._worths:
            self._worths[key] = self._worth(game)
        return self._worths[key]

    def _worth(self, game: PlannedGame) -> Numbers:
        rules, values = mode_named(game.mode), defaults_of(game.mode) | game.settings
        players, decided = game.people + game.ai, self._briefing.defaults.get(game.mode, {}).get(game.people, {})
        house_rules = {name for name, value in house_rules_on(game.mode, values).items() if value != decided.get(name)}
        minutes = clock_minutes(game.mode, players, values, self._briefing.pace) if rules.sudden_death else None
        turns = players / USUAL_ROOM_SIZE * min((minutes or _USUAL_MINUTES) / _USUAL_MINUTES, 2)
        by_measure = {
            "games": 1 if game.rated or not rules.sudden_death else turns**0.5 / 2,
            "raters": _mark_variance(USUAL_ROOM_SIZE) / _mark_variance(game.people) if game.rated else 0,
            "turns": turns**0.5 * (_THEMED if values.get("theme") else 1),
        }
        counts = self.nothing()
        for place, number, side in self.places:
            need = self.needs[number]
            if (
                game.mode in side.modes
                and game.ai == side.ai
                and game.people >= need.fewest_players
                and house_rules <= side.settings.keys()
                and all(values.get(name, value) == value for name, value in side.settings.items())
            ):
                counts[place] = by_measure[need.grows_with] * self.venue_worth(need)
        return counts

    def games(self, counts: Numbers) -> Numbers:
        """For each need, how many usual games these counts come to."""
        first, second = counts[::2], counts[1::2]
        each = np.where(self._compared, 4 * first * second / np.maximum(first + second, 1e-9), first)
        return np.asarray(np.bincount(self._owners, each, len(self.needs)), float)

    def chances(self, games: Numbers) -> Numbers:
        return np.asarray(_CAN_SETTLE * games**2 / (games**2 + self._even**2))

    def gains(self, counts: Numbers, known: Numbers, weights: Numbers) -> Numbers:
        """For each place, what one more game adds to the weighted chances. `known` games are on the board already.

        Below an even chance it takes the curve's tangent through zero, so that a question's first games count fully.
        """
        games = np.maximum(self.games(counts) - known, self._even)
        slopes = (weights * 2 * games * self._even**2 / (games**2 + self._even**2) ** 2)[self._owners]
        first, second = counts[::2] + 1, counts[1::2] + 1
        gains = np.empty_like(counts)
        gains[::2] = slopes * np.where(self._compared, (2 * second / (first + second)) ** 2, 1)
        gains[1::2] = slopes * (2 * first / (first + second)) ** 2
        return gains


def _mark_variance(raters: int) -> float:
    return _GAME_VARIANCE + _RATER_VARIANCE / raters

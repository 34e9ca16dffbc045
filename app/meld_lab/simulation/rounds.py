"""Games put together from single Rounds, of people or of the simulator, and scored by any rules.

A game's Rounds are an array with a row a Round and a column a side: how many played that side's word (0 for a miss).
The simulator's are shipped in a file, which tools/calibrate_simulator.py writes.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from meld_engine.scoring import word_points
from meld_engine.settings import Settings
from meld_lab.stats.estimators import Numbers

ROUNDS_FILE = Path(__file__).with_name("rounds.npz")
MOST_POINTS = 100
_USUAL_ROUNDS = 20
Sizes = NDArray[np.intp]
_OWN_ROUNDS = 0.5
"""The share of a resampled game's Rounds that keep their seats. With none, all players would be equally good; with all,
one game's luck would pass for skill."""


class Scoring(NamedTuple):
    odd_one_out: str = "off"
    group_score: str = "others"
    lone_points: str = "one"

    @classmethod
    def of(cls, settings: Settings) -> "Scoring":
        return cls(*(str(settings.get(name, default)) for name, default in cls._field_defaults.items()))

    def points(self, sizes: Sizes) -> Sizes:
        return np.asarray(_points_by_size(self)[sizes, sizes.max(axis=-1, keepdims=True)])


@cache
def _points_by_size(scoring: Scoring) -> Sizes:
    return np.array([[word_points(size, largest, *scoring) for largest in range(11)] for size in range(11)])


@cache
def _words(name: str) -> NDArray[np.uint8]:
    with np.load(ROUNDS_FILE) as file:
        return np.asarray(file[name])


def simulated_rounds(players: int, level: int, alone: bool = False) -> Sizes:
    """Many tables' Rounds of Points, at one of the levels of `predictions.MATCHING`, or aiming to be `alone`."""
    words = _words("alone") if alone else _words(str(players if players < 4 else 10))[level]
    seated = words[..., :players]
    return np.asarray((seated[..., None] == seated[..., None, :]).sum(axis=-1))


class SimulatedRace(NamedTuple):
    """The means of simulated games of Points."""

    top_score: Numbers
    """After 0 Rounds, after 1, and so on."""
    rounds_to: Numbers
    """Until the leader has 1 point, 2, and so on up to MOST_POINTS."""
    matches: Numbers
    """A player's, in one Round."""
    precision: Numbers
    """What one Round adds to the top score's precision: its squared mean over its variance."""


@cache
def simulated_race(players: int, level: int, scoring: Scoring) -> SimulatedRace:
    sizes = simulated_rounds(players, level, scoring.odd_one_out == "replace")
    top = scoring.points(sizes).cumsum(axis=1).max(axis=2)
    targets, last = np.arange(1, MOST_POINTS + 1), np.maximum(top[:, -1:], 0.25 * top[:, -1].mean())
    within = 1 + (top[..., None] < targets).sum(axis=1)
    rounds_to = np.where(targets <= top[:, -1:], within, top.shape[1] * np.maximum(targets / last, 1))
    usual = top[:, _USUAL_ROUNDS - 1]
    each = np.atleast_1d((sizes > 1).mean(), usual.mean() ** 2 / usual.var() / _USUAL_ROUNDS)
    return SimulatedRace(np.append(0, top.mean(axis=0)), rounds_to.mean(axis=0), *each)


def resampled(own: Sizes, pool: Sizes, rounds: int, games: int, chance: np.random.Generator) -> Sizes:
    """So many games of so many Rounds: some from one game as they were, the rest from a pool with seats shuffled."""
    kept = own[chance.integers(len(own), size=(games, rounds))]
    shuffled = chance.permuted(pool[chance.integers(len(pool), size=(games, rounds))], axis=2)
    keeps = chance.random((games, rounds, 1)) < _OWN_ROUNDS * min(len(own) / rounds, 1) ** 0.5
    return np.where(keeps, kept, shuffled)


def leaders(scores: Sizes) -> NDArray[np.bool_]:
    return np.asarray(scores == scores.max(axis=-1, keepdims=True))


def pooled(games: Sequence[Sizes]) -> dict[int, Sizes]:
    """The games' Rounds together, by the number of sides."""
    widths = {game.shape[1] for game in games}
    return {width: np.concatenate([game for game in games if game.shape[1] == width]) for width in widths}

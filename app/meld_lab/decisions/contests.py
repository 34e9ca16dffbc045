"""Bridging until a match, as a Classic game, a Stage and a Duos Leg all do: the chance of a match in each Round.

The simulator's chances are the prior. Games multiply them by a ratio that may drift as a contest goes on, so people may
stall sooner or later than the simulator does: a piecewise exponential survival model. A contest that was cut off counts
for as far as it went.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from meld_lab.stats.estimators import Numbers
from meld_lab.stats.game_models import log_rate_ratios

ROUNDS = 30
"""From here on the chance stays the same."""
_BANDS = np.array([0, 1, 4, 8, 12, 20, 10_000])
"""The ratio is constant after one of these Rounds and up to the next."""
_BAND_OF = np.searchsorted(_BANDS, np.arange(1, ROUNDS + 1)) - 1
_LEVEL_SD, _DRIFT_SD, _UNLIKE_SD = 0.4, 0.25, 0.3
"""In logarithms: how wrong the simulator may be in Round 1, from band to band, and about games under other rules."""
_RESCUED, _RESCUED_SD = -0.3, 0.4
"""In logarithms: a fresh Seed is taken to give a stalled pair three quarters of a new pair's chances."""


@dataclass(frozen=True)
class Hazards:
    simulated: Numbers
    """For each Round."""
    log_ratios: Numbers
    """Draws, with a row for each band of Rounds."""
    rescued: Numbers
    """Draws of what a rescue adds to them."""

    def chances(self, log_ratios: Numbers) -> Numbers:
        """Of a match in each Round, with a column for each column of `log_ratios`."""
        return np.asarray(np.minimum(self.simulated[:, None] * np.exp(log_ratios[_BAND_OF]), 0.95))

    def survival(self, rounds: int, rescue_after: int = 0) -> Numbers:
        """Draws of the share of contests with no match after so many Rounds."""
        spell, since = np.divmod(np.arange(rounds), rescue_after or rounds)
        since = np.minimum(since, ROUNDS - 1)
        chances = self.chances(self.log_ratios)[since]
        if spell.any():
            chances[spell > 0] = self.chances(self.log_ratios + self.rescued)[since[spell > 0]]
        return np.asarray((1 - chances).prod(axis=0))


def hazards(games: pl.DataFrame, survival: Numbers, unlike: Numbers, rescues: bool = False) -> Hazards:
    """Each game has lists: the Rounds that its contests `lasted`, and whether a match `ended` them.

    `survival` is the simulator's after each Round. With `rescues`, a game's later contests began with a rescue.
    """
    simulated, bands = _smoothed(survival), len(_BANDS) - 1
    lasted, ended = (np.array([each for own in games[name] for each in own], int) for name in ("lasted", "ended"))
    game = np.repeat(np.arange(games.height), [len(own) for own in games["lasted"]])
    rescued = (np.diff(game, prepend=-1) == 0) & rescues
    reached = np.minimum(lasted[:, None], _BANDS)
    summed = (
        np.append(0, simulated.cumsum())[np.minimum(reached, ROUNDS)] + np.maximum(reached - ROUNDS, 0) * simulated[-1]
    )
    expected, matched = np.zeros((2, games.height, 2, bands))
    np.add.at(expected, (game, rescued.astype(int)), np.diff(summed) * np.exp(_RESCUED * rescued)[:, None])
    np.add.at(matched, (game, rescued.astype(int), np.searchsorted(_BANDS, lasted) - 1), ended)
    at = row, after_rescue, band = np.nonzero(expected)
    counts = games.select("evening", "people")[row].with_columns(total=matched[at], count=expected[at])
    steps = np.tri(bands)
    design = np.column_stack([steps[band], after_rescue, unlike[row]])
    sds = np.array([_LEVEL_SD, *[_DRIFT_SD] * (bands - 1), _RESCUED_SD, _UNLIKE_SD])
    wanted = np.eye(bands + 1, bands + 2)
    wanted[:bands, :bands] = steps
    draws = log_rate_ratios(counts, design, sds, wanted[:bands], "hazards", wanted[bands:])
    return Hazards(simulated, draws[:bands], _RESCUED + draws[bands])


def _smoothed(survival: Numbers) -> Numbers:
    """The chance of a match in each Round. Later ones, which few simulated games reach, are averaged more widely."""
    logs, rounds = np.log(np.append(1, survival)), np.minimum(np.arange(1, ROUNDS + 1), len(survival))
    start, end = rounds - 1 - rounds // 3, np.minimum(rounds + rounds // 3, len(survival))
    return np.asarray(np.maximum(1 - np.exp((logs[end] - logs[start]) / (end - start)), 0.005))

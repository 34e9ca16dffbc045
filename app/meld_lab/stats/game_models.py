"""Shares, rates and differences for these players, each as a mixed model (stats/mixed.py) of a frame of games.

Every frame has `evening` (a number, negative if it is unknown) and `people` (a list of ids). Shares and rates are
linearised about their mode, which is marginal quasi-likelihood (Breslow and Clayton, 1993). The usual spreads below
are assumptions, which the games correct; docs/methods.md measures how they hold up.
"""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import polars as pl
import scipy
from numpy.typing import NDArray

from meld_lab.stats import mixed
from meld_lab.stats.estimators import Numbers, column_of
from meld_lab.stats.mixed import VariancePriors
from meld_lab.stats.posterior import QUANTILES, from_quantiles

_MOST_PEOPLE, _MOST_FEATURES = 40, 20
"""Only so many people, and features of a game, get an effect of their own. The rarest count as the games' noise."""
_SHARE = VariancePriors(evening_sd=0.3, df=12, min_scale=1)
_SHARE_GAME_SD, _SHARE_PERSON_SD = 0.3, 0.7
"""In log-odds."""
_RATE, _RATE_PERSON_SD = VariancePriors(evening_sd=0.12, df=12, min_scale=0.7), 0.25
"""In logarithms: an evening is usually within 12% of the others."""
_MARKS = VariancePriors(evening_sd=0.3, df=10, min_scale=0.7)
_MARK_GAME_SD, _MARK_PERSON_SD, _MARK_SD = 0.3, 0.5, 0.67
"""In marks. The last is what is left of one rating, with its rounding."""
_TREND_SD, _FEATURE_SD = 0.5, 1.3
"""Of the effects of order and size, and of the games' other features, as multiples of one game's noise."""


def share(games: pl.DataFrame, expected: float | None = None, spread: float = 1) -> Numbers:
    """Draws of the share behind `total` hits in `count` tries. `spread` scales how evenings and people vary.

    The mixed model gives the effective number of tries, which update a beta prior: Jeffreys's, or one that is as
    weak and has the `expected` mean.
    """
    hits, misses = (0.5, 0.5) if expected is None else (0.5, min(max(0.5 / expected - 0.5, 0.5), 30))
    if games.height:
        total, count = column_of(games, "total"), column_of(games, "count")
        mean = (total.sum() + 0.5) / (count.sum() + 1)
        slope, people = mean * (1 - mean), _seats(games) * spread * _SHARE_PERSON_SD
        values, variances = (total / count - mean) / slope, 1 / (count * slope) + _SHARE_GAME_SD**2
        priors = replace(_SHARE, evening_sd=spread * _SHARE.evening_sd)
        fit = mixed.fit(
            values, variances, np.ones((len(total), 1)), np.array([np.inf]), people, _evenings(games), priors
        )
        shift, sd = fit.mean_and_sd(np.append(1, _everyone(people)))
        value = min(max(mean + slope * shift, 0), 1) if 0 < total.sum() < count.sum() else round(mean)
        tries = 1 / (sd**2 * slope)
        hits, misses = hits + value * tries, misses + (1 - value) * tries
    return from_quantiles(scipy.special.betaincinv(hits, misses, QUANTILES), "share")


def log_rate_ratios(
    games: pl.DataFrame, design: Numbers, prior_sds: Numbers, at: Numbers, stream: str, *contrasts: Numbers
) -> Numbers:
    """Quasi-Poisson regression of `total` where `count` was expected, both in units whose variance is the mean.

    It gives draws of the logarithm of their ratio for each row `at` which it is wanted: without games, the prior's.
    After those come the draws of any `contrasts`, which are combinations of the design's effects alone.
    """
    if games.is_empty():
        prior = mixed.Fit(np.zeros((1, len(prior_sds))), np.diag(prior_sds**2)[None], np.ones(1), 1000)
        return prior.draws(np.vstack([at, *contrasts]), stream)
    total, expected, effects = column_of(games, "total"), column_of(games, "count"), np.zeros(len(prior_sds))
    for _ in range(8):  # Fisher scoring, in steps of at most a factor of e.
        mean = expected * np.exp(design @ effects)
        information = design.T * mean @ design + np.diag(prior_sds**-2.0)
        effects += np.clip(np.linalg.solve(information, design.T @ (total - mean) - effects / prior_sds**2), -1, 1)
    mean, people = expected * np.exp(design @ effects), _seats(games) * _RATE_PERSON_SD
    fit = mixed.fit(design @ effects + total / mean - 1, 1 / mean, design, prior_sds, people, _evenings(games), _RATE)
    rows = np.vstack([at, *contrasts])
    return fit.draws(np.column_stack([rows, np.outer(np.arange(len(rows)) < len(at), _everyone(people))]), stream)


def mean_marks(games: pl.DataFrame, sides: Sequence[str], side_sd: float) -> Numbers:
    """Joint draws of the mean mark on each `side`, all else being equal. `marks` has a mark for each of `people`.

    Games on no side only help to tell evenings and people apart. Who is a hard marker is learnt within games (Yates's
    intra-block analysis), and is the prior of the people's effects between games. Before any game, the sides are
    taken to differ from their common mean by `side_sd`.
    """
    marks, count = games["marks"].explode().cast(pl.Float64).to_numpy(), games["marks"].list.len().to_numpy()
    game, seats = np.repeat(np.arange(games.height), count), _seats(games)
    within = _indicators([[person] for person in games["people"].explode().to_list()], _MOST_PEOPLE) - seats[game]
    covariance = np.linalg.inv(within.T @ within / _MARK_SD**2 + np.eye(seats.shape[1]) / _MARK_PERSON_SD**2)
    values = np.bincount(game, marks) / count - seats @ covariance @ (within.T @ marks) / _MARK_SD**2
    people, variances = seats @ np.linalg.cholesky(covariance), _MARK_GAME_SD**2 + _MARK_SD**2 / count
    return _by_side(games, sides, side_sd, values, variances, people, _MARKS)


def means(games: pl.DataFrame, sides: Sequence[str]) -> Numbers:
    """As `mean_marks`, of each game's `total`. The noise that is expected is a little of what is seen."""
    values = column_of(games, "total")
    spread = max(float(values.std()), 0.05 * abs(float(values.mean())), 1e-3)
    priors, variances = VariancePriors(evening_sd=spread / 2, min_scale=0.1), np.full(len(values), spread**2)
    return _by_side(games, sides, 10 * spread, values, variances, _seats(games) * spread / 2, priors)


def shares(games: pl.DataFrame, sides: Sequence[str]) -> Numbers:
    """As `mean_marks`, of `total` hits in `count` tries."""
    total, count = column_of(games, "total"), column_of(games, "count")
    mean = (total.sum() + 1) / (count.sum() + 2)
    slope = mean * (1 - mean)
    variances, people = slope / count + (slope * _SHARE_GAME_SD) ** 2, _seats(games) * _SHARE_PERSON_SD * slope
    priors = VariancePriors(_SHARE.evening_sd * slope, min_scale=0.8)
    return _by_side(games, sides, 1, total / count, variances, people, priors)


def _by_side(
    games: pl.DataFrame,
    sides: Sequence[str],
    side_sd: float,
    values: Numbers,
    variances: Numbers,
    people: Numbers,
    priors: VariancePriors,
) -> Numbers:
    """Adjusted for `players`, for the `position` in the evening, for learning, and for the game's other `features`.

    Games of unknown evenings are taken at their worst: as if each side had been played on an evening of its own.
    """
    on_side = np.array([[side == each for each in sides] for side in games["side"]], float)
    undated, position = column_of(games, "evening") < 0, column_of(games, "position")
    evenings = np.where(undated, -1 - on_side @ np.arange(1, len(sides) + 1), _evenings(games))
    trends = [_standardised(each) for each in (column_of(games, "players"), position, np.arange(float(games.height)))]
    nuisance = np.column_stack([*trends, position == 1, on_side * undated[:, None]])
    features, noise = _indicators(games["features"].to_list(), _MOST_FEATURES), math.sqrt(variances.mean())
    design = np.column_stack([np.ones(games.height), on_side, nuisance, features])
    sds = np.repeat(
        [np.inf, side_sd, _TREND_SD * noise, _FEATURE_SD * noise], [1, len(sides), nuisance.shape[1], features.shape[1]]
    )
    fit = mixed.fit(values, variances, design, sds, people, np.unique(evenings, return_inverse=True)[1], priors)
    rows = np.tile(np.append(design.mean(axis=0), _everyone(people)), (len(sides), 1))
    rows[:, 1 : len(sides) + 1] = np.eye(len(sides))
    return fit.draws(rows, "sides")


def _evenings(games: pl.DataFrame) -> NDArray[np.intp]:
    """Unknown ones count as one, which leaves a level as unsure as it can be."""
    return np.unique(np.maximum(games["evening"].to_numpy(), -1), return_inverse=True)[1]


def _standardised(values: Numbers) -> Numbers:
    return np.asarray((values - values.mean()) / (values.std() or 1))


def _indicators(rows: Sequence[Sequence[Hashable]], most: int) -> Numbers:
    """A column for each of the commonest labels, with 1 in the rows that have it."""
    labels = list(chain.from_iterable(rows))
    columns = {label: column for column, (label, _) in enumerate(Counter(labels).most_common(most))}
    found = np.zeros((len(rows), len(columns) + 1))  # The last column takes the others.
    found[np.repeat(np.arange(len(rows)), list(map(len, rows))), [columns.get(label, -1) for label in labels]] = 1
    return found[:, :-1]


def _seats(games: pl.DataFrame) -> Numbers:
    """Each person's part of each game: a multiple-membership design."""
    return np.asarray(
        _indicators(games["people"].to_list(), _MOST_PEOPLE) / games["people"].list.len().to_numpy()[:, None]
    )


def _everyone(people: Numbers) -> Numbers:
    """The average table of these players, in which each counts alike."""
    return np.full(people.shape[1], people.sum(axis=1).mean() / people.shape[1])

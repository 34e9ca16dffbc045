"""Shares, rates and differences for these players, each as a mixed model (stats/mixed.py) with a row a game.

Every frame has `evening` (a number), `people` (a list of ids), `players` (the room size), and `total` and `count`.
Shares and rates are linearised about their mean, which is marginal quasi-likelihood (Breslow and Clayton, 1993).
The usual spreads below are assumptions, which the games correct; docs/statistics.md measures how they hold up.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from meld_lab.stats import mixed
from meld_lab.stats.estimators import Numbers, column_of
from meld_lab.stats.mixed import VariancePriors
from meld_lab.stats.posterior import ARCSINE, LOG, LOGIT, Posterior

_MOST_PEOPLE, _MOST_KINDS = 40, 12
"""Only so many people, and kinds of game, get an effect of their own. The rarest count as the games' noise."""
_SHARE = VariancePriors(evening_sd=0.3, df=12, min_scale=1)
_SHARE_GAME_SD, _SHARE_PERSON_SD = 0.3, 0.7
"""In log-odds."""
_RATE, _RATE_PERSON_SD = VariancePriors(evening_sd=0.12), 0.25
"""In logarithms: an evening is usually within 12% of the others."""
_MARKS, _MARK_GAME_SD, _MARK_PERSON_SD, _MARK_SD = VariancePriors(evening_sd=0.3), 0.3, 0.5, 0.67
"""In marks. The last is what is left of one rating, with its rounding."""
_NUISANCE_SD = 0.5
"""Of the effects of order, size and other settings on a difference, as a multiple of a game's noise."""


def share(games: pl.DataFrame, spread: float = 1) -> Posterior:
    """`total` hits in `count` tries, at the room sizes that were played. `spread` scales how evenings and people vary.

    Where the count is what limits it, the range is the arcsine interval on the effective sample size, with
    half a hit and half a miss added (Brown, Cai and DasGupta, 2001).
    """
    total, count = column_of(games, "total"), column_of(games, "count")
    mean = (total.sum() + 0.5) / (count.sum() + 1)
    slope, seats, person_sd = mean * (1 - mean), _seats(games), spread * _SHARE_PERSON_SD
    design = np.column_stack([np.ones(len(total)), _standardised(column_of(games, "players"))])
    fit = mixed.fit(
        (total / count - mean) / slope,
        1 / (count * slope) + _SHARE_GAME_SD**2,
        design,
        np.array([math.inf, 0.3]),
        seats * person_sd,
        _evenings(games),
        replace(_SHARE, evening_sd=spread * _SHARE.evening_sd),
    )
    found = fit.predict(np.append(np.average(design, axis=0, weights=count), _everyone(seats) * person_sd))
    value = min(max(mean + slope * found.centre, 0), 1) if 0 < total.sum() < count.sum() else round(mean)
    newcomers = fit.people_scale * person_sd / math.sqrt(column_of(games, "players").mean())
    found = replace(found, games=games.height, observed=float(value))
    if found.error**2 > 2 / (count.sum() * slope) and 0.5 < value / mean < 2 and value < 1:
        return replace(found, centre=LOGIT.forward(value), link=LOGIT, newcomers=newcomers)
    tries = 1 / (found.error**2 * slope)
    centre, error = ARCSINE.forward((value * tries + 0.5) / (tries + 1)), 0.5 / math.sqrt(tries)
    return replace(found, centre=centre, error=error, link=ARCSINE, newcomers=newcomers * error / found.error)


@dataclass(frozen=True)
class RateRatio:
    """How many times as high a rate is as was expected, given a game's row of the design."""

    fit: mixed.Fit
    everyone: Numbers
    games: int

    def at(self, row: Sequence[float], players: int, extra_sd: float) -> Posterior:
        newcomers = self.fit.people_scale * _RATE_PERSON_SD / math.sqrt(players)
        found = self.fit.predict(np.append(row, self.everyone), extra_sd)
        return replace(found, link=LOG, games=self.games, newcomers=newcomers)


def poisson_regression(games: pl.DataFrame, design: Numbers, prior_sds: Numbers) -> RateRatio:
    """Quasi-Poisson regression of `total` where `count` was expected. Both are in units whose variance is the mean."""
    total, expected = column_of(games, "total"), column_of(games, "count")
    total, effects = total + 0.5 / len(total), np.zeros(design.shape[1])  # Half a count unbiases the logarithm.
    for _ in range(8):  # Fisher scoring, in steps of at most a factor of e.
        mean = expected * np.exp(design @ effects)
        information = design.T * mean @ design + np.diag(prior_sds**-2.0)
        effects += np.clip(np.linalg.solve(information, design.T @ (total - mean) - effects / prior_sds**2), -1, 1)
    mean, seats = expected * np.exp(design @ effects), _seats(games)
    working = design @ effects + total / mean - 1
    fit = mixed.fit(working, 1 / mean, design, prior_sds, seats * _RATE_PERSON_SD, _evenings(games), _RATE)
    return RateRatio(fit, _everyone(seats) * _RATE_PERSON_SD, games.height)


def difference_in_marks(games: pl.DataFrame, usual_mark: tuple[float, float] | None = None) -> Posterior:
    """The mean mark where `treated` is true, minus that where it is false. `marks` has a mark for each of `people`.

    Games where `treated` is null only help to tell evenings and people apart. Who is a hard marker is learnt within
    games (Yates's intra-block analysis), and is the prior of the people's effects between games. With `usual_mark`,
    a mean and its standard deviation, that stands in for the second side.
    """
    marks, count = games["marks"].explode().cast(pl.Float64).to_numpy(), _lengths(games["people"])
    game = np.repeat(np.arange(games.height), count)
    means = np.bincount(game, marks) / count
    raters = _indicators(games["people"].explode())
    seats = np.add.reduceat(raters, np.cumsum(count) - count) / count[:, None]
    within = raters - seats[game]
    covariance = np.linalg.inv(within.T @ within / _MARK_SD**2 + np.eye(raters.shape[1]) / _MARK_PERSON_SD**2)
    values = means - seats @ covariance @ (within.T @ marks) / _MARK_SD**2
    people, variances = seats @ np.linalg.cholesky(covariance), _MARK_GAME_SD**2 + _MARK_SD**2 / count
    if usual_mark is None:
        return _difference(games, values, variances, people, _MARKS)
    return _difference(games, values - usual_mark[0], variances, people, _MARKS, usual_mark[1])


def difference_in_means(games: pl.DataFrame) -> Posterior:
    """As `difference_in_marks`, of each game's `total`. The noise that is expected is a little of what is seen."""
    values = column_of(games, "total")
    spread = max(float(values.std()), 0.05 * abs(float(values.mean())), 1e-6)
    priors = VariancePriors(evening_sd=spread / 2, min_scale=0.1)
    return _difference(games, values, np.full(len(values), spread**2), _seats(games) * spread / 2, priors)


def difference_in_shares(games: pl.DataFrame) -> Posterior:
    """As `difference_in_marks`, of `total` hits in `count` tries."""
    total, count = column_of(games, "total"), column_of(games, "count")
    mean = (total.sum() + 1) / (count.sum() + 2)
    slope = mean * (1 - mean)
    variances, priors = (
        slope / count + (slope * _SHARE_GAME_SD) ** 2,
        VariancePriors(_SHARE.evening_sd * slope, min_scale=0.8),
    )
    return _difference(games, total / count, variances, _seats(games) * _SHARE_PERSON_SD * slope, priors)


def _difference(
    games: pl.DataFrame,
    values: Numbers,
    variances: Numbers,
    people: Numbers,
    priors: VariancePriors,
    level_sd: float = math.inf,
) -> Posterior:
    """Adjusted for room size, for the `position` in the evening, for learning, and for the game's `kind`."""
    aside, position = games["treated"].is_null().to_numpy(), column_of(games, "position")
    noise = math.sqrt(variances.mean())
    trends = [_standardised(each) for each in (column_of(games, "players"), position, np.arange(float(games.height)))]
    nuisance = np.column_stack([*trends, position == 1, _indicators(games["kind"], _MOST_KINDS)])
    design = np.column_stack([games["treated"].fill_null(False).to_numpy(), np.ones(games.height), aside, nuisance])
    prior_sds = np.array([math.inf, level_sd, 3 * noise, *[_NUISANCE_SD * noise] * nuisance.shape[1]])
    fit = mixed.fit(values, variances, design, prior_sds, people, _evenings(games), priors)
    return replace(fit.predict(np.eye(fit.effects.shape[1])[0]), games=int((~aside).sum()))


def _lengths(lists: pl.Series) -> NDArray[np.intp]:
    return np.asarray(lists.list.len().to_numpy(), np.intp)


def _evenings(games: pl.DataFrame) -> NDArray[np.intp]:
    return np.unique(games["evening"].to_numpy(), return_inverse=True)[1]


def _standardised(values: Numbers) -> Numbers:
    return np.asarray((values - values.mean()) / (values.std() or 1))


def _indicators(labels: pl.Series, most: int = _MOST_PEOPLE) -> Numbers:
    """A column for each of the commonest labels."""
    _, index, counts = np.unique(labels.to_numpy(), return_inverse=True, return_counts=True)
    return np.asarray(index[:, None] == np.argsort(-counts, kind="stable")[:most], np.float64)


def _seats(games: pl.DataFrame) -> Numbers:
    """Each person's part of each game: a multiple-membership design."""
    count = _lengths(games["people"])
    return np.add.reduceat(_indicators(games["people"].explode()), np.cumsum(count) - count) / count[:, None]


def _everyone(seats: Numbers) -> Numbers:
    """The average table of these players, in which each counts alike."""
    return np.full(seats.shape[1], seats.sum(axis=1).mean() / seats.shape[1])

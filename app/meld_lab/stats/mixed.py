"""A Bayesian linear mixed model of games: fixed effects, an effect for each evening, and one for each person.

A game's value is `design @ effects + people @ their effects + its evening's effect + noise`. Three evenings say
little about how evenings vary, so the variances have priors around their usual sizes and are integrated out: the
overall scale in closed form, the other two on a grid (Gelman et al., Bayesian Data Analysis, chapters 5, 14 and 15).
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import scipy
from numpy.typing import NDArray

from meld_lab.stats.estimators import Numbers
from meld_lab.stats.posterior import QUANTILES, from_quantiles, normal, uniform

_LOG_SPREAD = 0.5
"""Of the log-normal priors: a standard deviation is within a factor of 2.7 of its usual size, 19 times in 20."""
_EVENING_GRID, _PEOPLE_GRID = np.array([-2.0, -1, 0, 1, 2, 3]), np.array([-1.5, 0, 1.5])
_GRID = np.array(np.meshgrid(_EVENING_GRID, _PEOPLE_GRID, indexing="ij")).reshape(2, -1)


@dataclass(frozen=True)
class VariancePriors:
    """What a measure's variation is expected to be, before the games correct it."""

    evening_sd: float
    """The standard deviation between evenings."""
    df: int = 6
    """The prior degrees of freedom of the residual variance: as if it had been estimated from so many games."""
    min_scale: float = 0.4
    """However well the games agree, the variances are at least this multiple of the expected ones."""


@dataclass(frozen=True)
class Fit:
    """At each point of the grid: the effects, their covariance, and that point's posterior weight."""

    effects: Numbers
    covariance: Numbers
    weights: Numbers
    df: float

    def draws(self, rows: Numbers, stream: str) -> Numbers:
        """Joint posterior draws of `rows @ effects`: a row of them for each row."""
        covariance = rows @ self.covariance @ rows.T + 1e-10 * np.eye(len(rows))
        noise = np.array([normal(f"{stream} {row}") for row in range(len(rows))])
        noise *= from_quantiles(_t_factors(self.df), f"{stream} scale")
        points = np.searchsorted(np.cumsum(self.weights)[:-1], uniform(f"{stream} grid"))
        found, roots = (rows @ self.effects.T)[:, points], np.linalg.cholesky(covariance)
        for point in np.unique(points):
            found[:, points == point] += roots[point] @ noise[:, points == point]
        return np.asarray(found)

    def mean_and_sd(self, row: Numbers) -> tuple[float, float]:
        """Of `row @ effects`."""
        means = self.effects @ row
        mean = float(self.weights @ means)
        within = self.covariance @ row @ row * self.df / (self.df - 2)
        return mean, math.sqrt(self.weights @ (within + (means - mean) ** 2))


@lru_cache(maxsize=256)
def _t_factors(df: float) -> Numbers:
    """What turns normal draws into Student's t."""
    return np.asarray(np.sqrt(df / scipy.special.chdtri(df, QUANTILES)))


def fit(
    values: Numbers,
    variances: Numbers,
    design: Numbers,
    prior_sds: Numbers,
    people: Numbers,
    evenings: NDArray[np.intp],
    priors: VariancePriors,
) -> Fit:
    """Solves Henderson's mixed-model equations at every point of the grid, with the evenings absorbed.

    `variances` are those expected of each game's noise. `prior_sds` belong to the columns of `design`, with infinity
    for no prior. The columns of `people` are scaled so that the effects expected of them are standard normal.
    """
    columns = np.column_stack([design, people, values])
    weighted = columns / variances[:, None]
    by_evening = np.zeros((evenings.max() + 1, columns.shape[1]))
    np.add.at(by_evening, evenings, weighted)
    evening_variance = (priors.evening_sd * np.exp(_LOG_SPREAD * _EVENING_GRID[:, None])) ** 2
    inflation = 1 + evening_variance * np.bincount(evenings, 1 / variances)
    absorbed = (by_evening.T * (evening_variance / inflation)[:, None, :]) @ by_evening
    products = np.repeat(columns.T @ weighted - absorbed, len(_PEOPLE_GRID), axis=0)

    people_scale, fixed = np.exp(_LOG_SPREAD * _GRID[1]), design.shape[1]
    precision, diagonal = products[:, :-1, :-1].copy(), np.arange(columns.shape[1] - 1)
    precision[:, diagonal[:fixed], diagonal[:fixed]] += prior_sds**-2.0
    precision[:, diagonal[fixed:], diagonal[fixed:]] += people_scale[:, None] ** -2.0
    covariance = np.linalg.inv(precision)
    effects = (covariance @ products[:, :-1, -1:])[:, :, 0]

    df = priors.df + len(values) - int(np.isinf(prior_sds).sum())
    squares = priors.df + products[:, -1, -1] - (effects * products[:, :-1, -1]).sum(axis=1)
    scale = np.maximum(squares / df, priors.min_scale)
    deviance = df * np.log(scale) + squares / scale + np.linalg.slogdet(precision)[1] + (_GRID**2).sum(axis=0)
    deviance += np.repeat(np.log(inflation).sum(axis=1), len(_PEOPLE_GRID)) + 2 * people.shape[1] * np.log(people_scale)
    weights = np.exp((deviance.min() - deviance) / 2)
    weights /= weights.sum()
    return Fit(effects, covariance * scale[:, None, None], weights, df)

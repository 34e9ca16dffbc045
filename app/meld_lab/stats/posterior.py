"""What is known of a number, as draws from its posterior distribution.

The draws are evenly spaced quantiles in a fixed order, so the same games always give the same answer. Draws of one
`stream` rise and fall together, and those of different streams are independent.
"""

from functools import cache

import numpy as np
import scipy

from meld_lab.stats.estimators import Numbers

DRAWS = 1000
QUANTILES = (np.arange(DRAWS) + 0.5) / DRAWS


@cache
def uniform(stream: str) -> Numbers:
    return np.random.default_rng(list(stream.encode())).permutation(QUANTILES)


@cache
def normal(stream: str) -> Numbers:
    return np.asarray(scipy.special.ndtri(uniform(stream)))


def from_quantiles(quantiles: Numbers, stream: str) -> Numbers:
    """Draws from the distribution that has these values at QUANTILES."""
    return np.asarray(quantiles[(uniform(stream) * DRAWS).astype(int)])


def summary(draws: Numbers) -> tuple[float, float, float]:
    """The median and the 95% credible interval.

    >>> [round(each, 2) for each in summary(10 + normal("example"))]
    [10.0, 8.04, 11.96]
    """
    ranked = np.sort(draws)
    median, low, high = np.interp((0.5, 0.025, 0.975), QUANTILES, ranked).tolist()
    return median, low, high

import doctest
import math

import numpy as np
import pytest
from scipy import stats

from meld_lab.decisions import aims
from meld_lab.stats import posterior, renewal
from meld_lab.stats.game_models import share
from meld_lab.stats.mixed import VariancePriors, fit
from meld_lab.stats.posterior import summary
from tests.decisions.ratings import frame


def test_without_evenings_people_or_priors_it_is_students_t():
    first, second = [3.0, 5, 4, 9, 6, 2], [1.0, 4, 4, 5, 2]
    design, nobody = np.array([[1.0, 1]] * 6 + [[0, 1]] * 5), np.zeros((11, 0))
    priors = VariancePriors(evening_sd=1e-9, df=0, min_scale=0)
    found = fit(np.array(first + second), np.ones(11), design, np.full(2, math.inf), nobody, np.zeros(11, int), priors)
    expected = stats.ttest_ind(first, second).confidence_interval()
    assert summary(found.draws(np.array([[1.0, 0]]), "test")[0])[1:] == pytest.approx(tuple(expected), abs=0.2)


def test_more_games_on_one_evening_do_not_make_it_certain_but_more_evenings_do():
    def width(evenings):
        rows = [{"evening": 1 + game % evenings, "people": [0, 1], "total": 20, "count": 100} for game in range(120)]
        _, low, high = summary(share(frame(rows)))
        return high - low

    assert width(1) > 3 * width(30)
    assert width(1) > 0.15


@pytest.mark.parametrize("module", [aims, posterior, renewal])
def test_the_examples_at_the_definitions_hold(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed

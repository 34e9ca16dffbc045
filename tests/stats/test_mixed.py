import math

import numpy as np
import pytest
from scipy import stats

from meld_lab.stats.game_models import share
from meld_lab.stats.mixed import VariancePriors, fit
from tests.decisions.planted import frame


def test_without_evenings_people_or_priors_it_is_students_t():
    first, second = [3.0, 5, 4, 9, 6, 2], [1.0, 4, 4, 5, 2]
    design, nobody = np.array([[1.0, 1]] * 6 + [[0, 1]] * 5), np.zeros((11, 0))
    priors = VariancePriors(evening_sd=1e-9, df=0, min_scale=0)
    found = fit(np.array(first + second), np.ones(11), design, np.full(2, math.inf), nobody, np.zeros(11, int), priors)
    expected = stats.ttest_ind(first, second).confidence_interval()
    assert found.predict(np.array([1.0, 0])).range() == pytest.approx(tuple(expected), abs=1e-3)


def test_more_games_on_one_evening_do_not_make_it_certain_but_more_evenings_do():
    def width(evenings):
        seatings = [(game % evenings, game, [0, 1, 2, 3]) for game in range(120)]
        low, high = share(frame(seatings, total=20, count=100)).range()
        return high - low

    assert width(1) > 3 * width(30)
    assert width(1) > 0.15

import doctest

import polars as pl
import pytest
from scipy import stats

from meld_lab.stats import estimators
from meld_lab.stats.estimators import duration, mean, share


def units(totals, count=1, **columns):
    return pl.DataFrame({"unit": range(len(totals)), "total": totals, "count": count} | columns, strict=False)


def ends(estimate):
    return pytest.approx((estimate.low, estimate.high))


def test_with_one_observation_a_unit_the_methods_are_the_textbook_ones():
    first = [3.0, 5, 4, 9, 6, 2]
    assert tuple(stats.ttest_1samp(first, 0).confidence_interval()) == ends(mean(units(first)))
    assert tuple(stats.binomtest(0, 30).proportion_ci(method="wilson")) == ends(share(units([0] * 30)))


def test_the_same_people_playing_on_do_not_make_it_certain():
    few, many = (share(units([rate * turns for rate in (0, 0.1, 0.2, 0.5, 0.9)], turns)) for turns in (100, 10_000))
    assert many.high - many.low > 0.99 * (few.high - few.low)
    assert share(units([0] * 5, 1_000_000)).high > 0.01
    dominated = share(units([0, 0, 0, 0, 0, 1000], [10] * 5 + [1000]))
    assert (dominated.value, dominated.low < 0.25) == (1000 / 1050, True)


def test_units_that_agree_or_stand_alone_never_give_a_point():
    assert mean(units([4] * 5), least_sd=0.5).high > 4.5
    assert share(units([9] * 5, 9)).low < 0.95
    assert ends(share(units([3], 9))) == (0, 1)
    assert ends(mean(units([3]), limits=(1, 5))) == (1, 5)


def test_differences_between_clusters_widen_the_interval():
    marks = [cluster + offset for cluster in range(5) for offset in (-0.1, 0, 0.1) * 2]
    alone, together = mean(units(marks)), mean(units(marks, cluster=[place // 6 for place in range(30)]))
    assert together.high - together.low > 3 * (alone.high - alone.low)


def test_censored_time_counts():
    assert duration(units([4.0, 4, 4, 2, 2], done=[1, 1, 1, 0.5, 0.5])).value == pytest.approx(4)
    assert duration(units([4.0, 4, 4, 4], done=[1, 1, 0, 0])).value == pytest.approx(8)


def test_the_examples_at_the_definitions_hold():
    assert doctest.testmod(estimators) == (0, 3)

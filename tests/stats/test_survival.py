import numpy as np
import polars as pl
import pytest
from scipy.stats import CensoredData, ecdf

from meld_lab.stats.survival import kaplan_meier


def counts(times, seen, **more):
    return pl.DataFrame({"time": times, "events": seen.astype(int), "censored": (~seen).astype(int), **more})


@pytest.mark.filterwarnings("ignore:The confidence interval is undefined")
@pytest.mark.parametrize("seed", range(6))
def test_curves_and_intervals_agree_with_scipy(seed):
    chance = np.random.default_rng(seed)
    times, seen, curve = chance.geometric(0.2, 90), chance.random(90) < 0.7, chance.integers(0, 3, 90)
    ours = kaplan_meier(counts(times, seen, curve=curve, who=np.arange(90)), ["curve"], unit="who")
    for (number,), part in ours.group_by("curve"):
        fitted = ecdf(CensoredData.right_censored(times[curve == number], ~seen[curve == number])).sf
        interval, at = fitted.confidence_interval(method="log-log"), part["time"].to_numpy()
        theirs = np.column_stack([each.evaluate(at) for each in (interval.low, interval.high, fitted)])
        theirs = np.where(np.isnan(theirs), theirs[:, 2:], theirs)  # SciPy gives no interval at 0 or 1.
        assert part.select("high", "low", "share").to_numpy() == pytest.approx(1 - theirs)
    assert ours["curve"].n_unique() == 3


def test_intervals_hold_when_groups_differ_and_greenwoods_do_not():
    chance = np.random.default_rng(1)
    truth = np.mean(1 - (1 - chance.beta(3, 7, 200_000)) ** 2)
    covered = {"who": 0, None: 0}
    for _ in range(200):
        times = chance.geometric(np.repeat(chance.beta(3, 7, 8), 40))
        frame = counts(np.minimum(times, 6), times <= 6, who=np.repeat(np.arange(8), 40))
        for unit in covered:
            point = kaplan_meier(frame, unit=unit).row(1, named=True)
            covered[unit] += point["low"] <= truth <= point["high"]
    assert 180 <= covered["who"] <= 198
    assert covered[None] < 140


def test_no_counts_give_the_same_columns():
    frame = counts(np.array([1]), np.array([True]), curve=["a"], who=[1])
    assert (
        kaplan_meier(frame.clear(), ["curve"], unit="who").schema == kaplan_meier(frame, ["curve"], unit="who").schema
    )

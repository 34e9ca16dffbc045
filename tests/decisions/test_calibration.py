"""A short run of tests/benchmarks/campaigns.py. So few runs catch a broken method, not a rate that has slipped."""

from statistics import fmean

import numpy as np
import pytest

from meld_lab.decisions.comparison import DECIDING
from tests.benchmarks.campaigns import campaign
from tests.decisions import ratings


def test_looking_after_every_game_spends_the_stated_risk():
    spending = DECIDING
    games = np.arange(1, 301)
    z = np.random.default_rng(0).standard_normal((8000, 300)).cumsum(axis=1) / np.sqrt(games)
    crossed = (np.abs(z) > [spending.critical_value(n) for n in games])[:, 3:]
    assert crossed.any(axis=1).mean() == pytest.approx(spending.risk, abs=0.008)
    assert crossed[:, :33].any(axis=1).mean() == pytest.approx(spending.spent(36), abs=0.008)
    assert (np.abs(z[:, 2:36]) > 1.96).any(axis=1).mean() > 0.25


def test_an_alternative_that_is_clearly_better_is_the_guess():
    assert sum(ratings.replace_or_bonus(seed, 0.8)[-1].main.value == "bonus" for seed in range(2000, 2010)) >= 9


@pytest.mark.slow
def test_three_evenings_make_many_cards_safe_and_few_of_them_wrongly():
    found = [campaign(seed, every=6) for seed in range(2000, 2008)]
    assert fmean(len(each.safe) for each in found) >= 7
    assert sum(len(each.off) for each in found) <= 0.05 * sum(len(each.ever_safe) for each in found)
    assert fmean(covered for each in found for covered in each.covered.values()) >= 0.9


@pytest.mark.slow
def test_equal_presets_seldom_get_a_winner_and_a_better_one_is_found():
    assert sum(any(ratings.comparison(seed, "fun", 0)) for seed in range(2000, 2020)) <= 1
    assert sum("B" in ratings.comparison(seed, "fun", 0.8) for seed in range(2000, 2010)) >= 9

"""A short run of tests/benchmarks/campaigns.py. So few runs catch a broken method, not a rate that has slipped."""

import math
from statistics import fmean

import numpy as np
import pytest

from meld_lab.decisions.comparison import DECIDING
from tests.decisions import planted


@pytest.mark.parametrize("spending", [planted.CARD["quota"].spending, DECIDING])
def test_looking_after_every_game_spends_the_stated_risk(spending):
    games = np.arange(1, 301)
    z = np.random.default_rng(0).standard_normal((8000, 300)).cumsum(axis=1) / np.sqrt(games)
    crossed = (np.abs(z) > [spending.critical_value(n) for n in games])[:, 2:]
    assert crossed.any(axis=1).mean() == pytest.approx(spending.risk, abs=0.008)
    assert crossed[:, :34].any(axis=1).mean() == pytest.approx(spending.spent(36), abs=0.008)
    assert (np.abs(z[:, 2:36]) > 1.96).any(axis=1).mean() > 0.25


@pytest.mark.slow
def test_cards_seldom_settle_wrongly_and_their_ranges_cover_the_truth():
    found = [planted.campaign(name, friends) for name in planted.PLANTS for friends in planted.pools(4, 2000)]
    assert fmean(each.wrong for each in found) <= 0.08
    assert fmean(each.covered for each in found) >= 0.9
    assert fmean(each.settled for each in found) >= 0.15


@pytest.mark.slow
def test_the_target_meets_the_aim_at_every_size_after_three_evenings():
    met = [planted.targets_met(friends, "points_target") for friends in planted.pools(8, 2000)]
    assert all(fmean(size) >= 0.85 for size in zip(*met, strict=True))


@pytest.mark.slow
def test_equal_presets_seldom_get_a_winner_and_half_a_mark_is_found():
    def winners(effect):
        return [set(planted.comparison(friends, effect)[0]) - {None} for friends in planted.pools(12, 2000)]

    assert sum(map(bool, winners(0))) <= math.ceil(0.08 * 12)
    assert winners(0.5).count({"B"}) >= 0.75 * 12

"""The board and the A/B page, against playtests whose truth is known."""

import pytest

from tests.decisions import planted


@pytest.mark.parametrize("groups", [5, 20])
@pytest.mark.parametrize("truth", planted.TRUTHS)
def test_intervals_cover_the_truth(truth, groups):
    assert 0.90 <= planted.coverage(truth, groups) <= 0.99


def test_a_timer_that_is_too_short_is_found_and_a_better_one_recommended():
    findings = [planted.timer_finding(seed, 5, median=13) for seed in range(40)]
    changes = [each.proposal.settings["round_seconds"] for each in findings if each.verdict == "change"]
    assert len(changes) >= 36
    assert sum(planted.timing_out(13, seconds) <= 0.05 for seconds in changes) >= 0.8 * len(changes)


def test_a_timer_that_meets_the_aim_is_left_alone():
    assert planted.timer_verdicts(5, median=6.5, verdict="change", runs=40) == 0


def test_equal_presets_are_seldom_declared_different_on_any_measure():
    assert planted.false_alarms(20, "fun", runs=300) <= 0.08


def test_one_group_in_one_good_mood_seldom_makes_a_difference():
    assert sum(bool(planted.comparison(seed, 1, "fun", names=["fun"])[0].higher) for seed in range(300)) <= 24


@pytest.mark.parametrize("deciding", ["fun", "minutes"])
def test_a_difference_of_a_standard_deviation_is_found(deciding):
    assert planted.power(deciding, runs=200) >= 0.8

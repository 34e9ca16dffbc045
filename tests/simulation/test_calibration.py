"""If these fail after a change to the words or the player, run `python -m tools.calibrate_simulator`."""

import random
from collections import Counter
from statistics import fmean, median

import pytest

from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.player import new_group
from meld_lab.simulation.predictions import MINUTES, Predictions
from meld_lab.simulation.series import simulate
from meld_lab.words.seeds import general_seeds
from tools import simulator_fit
from tools.simulator_fit import bare_prompt


def test_classic_pairs_match_as_often_as_people_do():
    by_round = simulator_fit.matched_by_round(shipped_model(), 20, 800, seed=11)
    assert 0.10 <= by_round[0] <= 0.18
    assert 0.55 <= by_round[7] <= 0.80
    assert 0.79 <= by_round[19] <= 0.88
    low, _, high = simulator_fit.PEOPLE_IN_LATE_ROUNDS
    assert low <= simulator_fit.late_match_chance(by_round) <= high


def test_the_table_of_predictions_is_that_of_the_present_players():
    scores = [max(game.state.scores) for game in simulate("points", 6, 60, 3, {"game_minutes": 2})]
    predicted = Predictions(shipped_model(), 1).figure("top_score", "points", 6)[MINUTES.index(2)]
    assert fmean(scores) == pytest.approx(predicted, rel=0.15)


@pytest.mark.parametrize("references", [1, 2])
def test_players_shown_unrelated_references_almost_never_match(references):
    assert simulator_fit.unrelated_match_rate(shipped_model(), references, 1000, seed=3) < 0.01


def test_aiming_to_be_alone_makes_matches_rare():
    chance = random.Random(0)

    def matches(lone_aim):
        prompts = (bare_prompt((seed,)) for seed in general_seeds())
        pairs = (
            {p.answer(prompt, None, lone_aim, chance).word for p in new_group(shipped_model(), 2, chance)}
            for prompt in prompts
        )
        return sum(len(pair) == 1 for pair in pairs)

    assert matches(1) < matches(0) / 2


def test_players_keep_their_own_tastes_and_speeds():
    chance, prompt = random.Random(0), bare_prompt(("summer",))
    answers = [[p.answer(prompt, None, 0, chance) for _ in range(400)] for p in new_group(shipped_model(), 10, chance)]
    paces = [median(answer.ms for answer in own) for own in answers]
    assert max(paces) > 1.5 * min(paces)

    def overlap(first, second):
        return (Counter(answer.word for answer in first) & Counter(answer.word for answer in second)).total()

    with_self = sum(overlap(own[:200], own[200:]) for own in answers)
    with_others = sum(
        overlap(own[:200], other[200:]) for own, other in zip(answers, answers[1:] + answers[:1], strict=True)
    )
    assert with_others < 0.9 * with_self


def test_bisect_finds_each_value_by_its_own_figure():
    found = simulator_fit.bisect(lambda values: [values[0] ** 2, 10 * values[1]], [2, 3], (0, 3), steps=12)
    assert found == pytest.approx([2**0.5, 0.3], abs=0.002)

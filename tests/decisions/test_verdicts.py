"""From a card's observations to its finding."""

import numpy as np
import pytest

from meld_lab.decisions import wording
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.evidence import Context
from meld_lab.decisions.verdicts import judge
from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.predictions import Predictions
from tests.decisions.ratings import frame

CARD = {card.name: card for card in CARDS}


def judged(name, rows, matching=1):
    card = CARD[name]
    usual = [
        {"evening": 1 + place // 8, "people": list(range(6)), "settings": "{}"} | row for place, row in enumerate(rows)
    ]
    return judge(card, card.aim, frame(usual), Context(Predictions(shipped_model(), matching), {}))


def rated(replace, bonus, games):
    """Each option's marks, in so many games of each."""
    arms = [{"side": "replace", "marks": replace}, {"side": "bonus", "marks": bonus}]
    return judged("odd_one_out", [{"count": 6} | arms[(place + 1) // 2 % 2] for place in range(2 * games)])


def test_equal_options_are_the_designers_choice_and_keep_the_written_rule():
    marks = [3, 4, 3, 4, 2, 5]
    few, many = rated(marks, marks, 3), rated(marks, marks, 12)
    assert not few.settled and few.more_games and few.loss > 0.1
    assert (many.verdict, many.main.value, many.main.tie, many.loss) == ("keep", "replace", True, 0)
    assert wording.status(many) == "No big difference: your choice"


def test_a_lead_makes_the_guess_and_only_a_clear_one_a_safe_change():
    slight, clear = rated([3] * 6, [4, 4, 3, 3, 3, 3], 3), rated([3] * 6, [4] * 6, 4)
    assert (slight.main.value, slight.settled) == ("bonus", False)
    assert (clear.main.value, clear.verdict, clear.main.tie) == ("bonus", "change", False)


def timer(misses, **more):
    return [{"value": value, "total": misses, "count": 90} | more for value in (10, 15, 20)]


def test_too_few_games_and_invented_ones_make_nothing_safe():
    assert judged("round_timer", timer(0) * 3).settled
    assert not judged("round_timer", timer(0) * 2).settled
    assert not judged("round_timer", timer(0, invented=True, simulated=True) * 9).settled


def test_a_way_of_playing_that_calls_for_another_value_keeps_the_card_open():
    rows = timer(0) * 40 + timer(14, venue="hot_seat") * 4
    finding = judged("round_timer", [row | {"evening": 1 + place // 3 % 12} for place, row in enumerate(rows)])
    assert not finding.settled and "on one keyboard" in finding.obstacle


@pytest.mark.parametrize("matching", [0.5, 1, 2])
@pytest.mark.parametrize("minutes", [0.3, 1, 2.5, 6])
def test_a_quota_that_nobody_played_is_never_safe_and_never_zigzags(matching, minutes):
    finding = judged("quota", [{"quota": 2, "minutes": minutes, "done": 1.0}] * 12, matching)
    steps = np.diff([guess.value for guess in finding.guesses])
    assert (steps >= 0).all() or (steps <= 0).all()
    assert {(guess.players, guess.value) for guess in finding.guesses if guess.settled} <= {(6, 2)}
    assert finding.settled or minutes != 2.5

import pytest

from meld_engine import commands as c
from meld_engine.outcome import Outcome, outcome_of, pair_matches
from tests.support.games import Table


def test_lead_changes_count_only_a_new_sole_leader():
    table = Table("points", 4, ending="target", target=5, odd_one_out="replace")
    for number, lone in enumerate([0, 1, 0, 1, 1, 1, 0, 1]):  # A leads, level, A again, level, B, B, B, B
        table.round(*(f"{'zyx' if seat == lone else 'zyw'}{'abcdefgh'[number]}" for seat in range(4)))
    clock = 8 * 4 + 7 * 4
    assert outcome_of(table.state) == Outcome(True, 8, pytest.approx(clock / 60), (1,), 5, False, False, 1)
    assert pair_matches(table.state.history) == (8 * 3, 8 * 6)


def test_a_drawn_sudden_death_is_a_tie_and_a_stalemate_and_adds_no_length():
    table = Table("points", 2, game_minutes=1, round_seconds=60, stalemate_cap=1)
    table.round(("zya", 58), "zya")
    table.round("zyb", "zyc")
    assert outcome_of(table.state) == Outcome(True, 1, pytest.approx(58 / 60), (0, 1), 1, True, True, 0)


def test_a_stage_settled_on_speed_is_a_stalemate():
    settled, matched = Table("elimination", 3, stalemate_cap=1), Table("elimination", 3, stalemate_cap=1)
    settled.round("zya", "zyb", "zyc")
    matched.round("zya", "zya", "zyc")
    assert (outcome_of(settled.state).stalemate, outcome_of(matched.state).stalemate) == (True, False)


def test_a_game_ended_early_is_no_tie():
    table = Table("points", 4)
    table.do(c.End())
    outcome = outcome_of(table.state)
    assert (outcome.finished, outcome.tied, outcome.winners, outcome.minutes) == (False, None, (), None)

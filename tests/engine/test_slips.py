"""Slips are refereed like any other game, with the order of the slips in place of Timestamps."""

import random

import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.errors import IllegalMove, MeldError
from meld_engine.evolve import replay
from meld_engine.slips import contenders
from meld_engine.steps import next_step
from meld_engine.undo import in_effect, undoable
from meld_lab.simulation.what_if.rerun import rerun
from tests.support.games import Table, answer, random_table, scripted


def written(table, *words, seconds=10):
    """Open a Round and type its slips, in seat order."""
    table.do(c.Open(), c.AllIn(seconds * 1000))
    for seat, word in zip(table.state.lanes[0].round.waiting, words, strict=True):
        table.do(c.Miss(seat) if word is None else c.Submit(seat, word, None))
    return table


def asked(table, *order):
    return contenders(table.state, table.supply, order)


@pytest.mark.parametrize("mode", ["classic_pair", "triangles", "elimination", "points", "shared_duos"])
def test_the_same_words_and_order_give_the_same_game_as_on_one_keyboard(mode):
    ordered = 0
    for seed in range(12):
        typed, slips = (random_table(mode, seed, venue=venue) for venue in ("hot_seat", "slips"))
        chance = random.Random(seed)
        while next_step(typed.state):
            typed.do(c.Open())
            waiting = typed.state.lanes[0].round.waiting
            times = dict(zip(waiting, chance.sample(range(500, 5000), len(waiting)), strict=True))
            tries = []
            while (step := next_step(typed.state)).kind == "answer":
                tried = answer(typed.state, seat := step.seats[0], seed)
                tries.append(c.Submit(seat, tried.text, times[seat]) if isinstance(tried, c.Submit) else tried)
                typed.do(tries[-1])
            slips.do(c.Open(), c.AllIn(max(typed.state.lanes[0].round.times.values(), default=0)))
            typed.do(c.Reveal())
            if slips.state.lanes[0].round:  # Else the buzzer has voided it.
                slips.do(*tries)
                order = []
                while left := asked(slips, *order):
                    order.append(min(left, key=times.get))
                ordered += bool(order)
                slips.do(c.Reveal(order=tuple(order)))
        one, other = slips.state.result, typed.state.result
        assert (one.outcome, one.scores, one.places) == (other.outcome, other.scores, other.places)
        assert [each.end_ms for each in slips.state.history] == [each.end_ms for each in typed.state.history]
        assert {each.ms for each in slips.events if isinstance(each, e.TurnEvent)} == {None}
        assert replay(slips.events) == slips.state
        assert rerun(slips.events, {}).state.result == one
    assert bool(ordered) == (mode not in ("classic_pair", "triangles"))


def test_the_order_is_asked_only_of_those_between_whom_it_decides():
    table = written(scripted("elimination", 5, venue="slips", quota=3), "sea", "sky", "sea", "sea", "oak")
    assert (asked(table), asked(table, 3), asked(table, 3, 0)) == ((0, 2, 3), (0, 2), ())
    with pytest.raises(IllegalMove, match="order in which the slips came down"):
        table.do(c.Reveal(order=(3,)))
    with pytest.raises(IllegalMove, match="each once"):
        table.do(c.Reveal(order=(3, 3)))
    reveal = table.do(c.Reveal(order=(3, 0)))[0]
    assert (reveal.safe, reveal.order) == ((3, 0), (3, 0))
    assert reveal.why[-1] == "{0} took the last spot."
    assert asked(written(scripted("points", 4, venue="slips"), "sea", "sea", "sea", "oak")) == ()


def test_a_round_lasts_until_all_are_in_or_the_whole_timer_if_anyone_missed():
    table = scripted("points", 3, venue="slips")
    written(table, "sea", "sky", "oak", seconds=7).do(c.Reveal())
    written(table, "ant", None, "elm", seconds=7).do(c.Reveal())
    assert [played.reveal.length_ms for played in table.state.history] == [7000, 20_000]
    assert table.state.lanes[0].clock_ms == 35_000


def test_slips_that_come_in_after_the_buzzer_need_no_typing():
    table = scripted("points", 3, venue="slips", game_minutes=1, round_seconds=60)
    written(table, "sea", "sea", "oak", seconds=50).do(c.Reveal())
    voided = table.do(c.Open(), c.AllIn(6000))[2]
    assert (voided.reason, table.state.phase.kind) == ("buzzer", "sudden_death")


def test_an_untimed_game_ends_at_the_buzzer_that_it_is_given():
    table = scripted("points", 4, venue="slips")
    table.round("sea", "sea", "oak", "elm")
    table.round("ant", "bee", "ant", None)
    assert table.state.lanes[0].clock_ms == 0
    table.do(c.Buzzer())
    assert (table.state.result.reason, table.state.result.scores) == ("timer", (2, 1, 1, 0))


def test_a_mistyped_slip_is_judged_again_even_if_its_reveal_ended_the_game():
    table = scripted("classic_pair", venue="slips")
    written(table, "sea", "sea").do(c.Reveal())
    assert table.state.result.outcome == "matched"
    table.do(c.Undo(), c.AllowRetype(1), c.Submit(1, "tea", None), c.Reveal())
    assert table.state.result is None
    assert [played.round.words for played in table.state.history] == [{0: "sea", 1: "tea"}]
    assert replay(in_effect(table.events)).lanes == table.state.lanes
    table.do(c.Open())
    assert undoable(table.state) is None


def test_a_correction_takes_back_lots_and_an_elimination():
    table = written(scripted("elimination", 3, venue="slips", stalemate_cap=1), "sea", None, None)
    table.do(c.Reveal())
    assert table.state.eliminated == {2: 1}
    table.do(c.Undo(), c.AllowRetype(2), c.Submit(2, "sea", None), c.Reveal())
    assert table.state.eliminated == {1: 1}
    assert not any(isinstance(each, e.LotsDrawn) for each in in_effect(table.events))


def test_undoing_a_leaver_keeps_the_slips_that_are_in():
    table = scripted("points", 4, venue="slips")
    table.do(c.Open(), c.Leave(3), c.AllIn(9000), c.Submit(0, "sea", None), c.Undo())
    current = table.state.lanes[0].round
    assert (current.written_ms, current.waiting) == (9000, (1, 2, 3))


def test_other_venues_cannot_undo_a_reveal():
    table = scripted("points", 3, venue="hot_seat")
    table.round("sea", "sky", "oak")
    assert undoable(table.state) is None


@pytest.mark.parametrize(("mode", "why"), [("duos", "own clock"), ("medium", "secret hand")])
def test_modes_with_secrets_say_why_they_need_another_way(mode, why):
    with pytest.raises(MeldError, match=why):
        Table(mode, 4, venue="slips")


@pytest.mark.parametrize(("seconds", "gap"), [(5, "diverged"), (30, "longer_timer")])
def test_what_if_cannot_time_slips_under_another_round_timer(seconds, gap):
    table = written(scripted("points", 3, venue="slips"), "sea", "sea", None)
    table.do(c.Reveal(), c.End())
    assert rerun(table.events, {"round_seconds": seconds}).gap == gap

import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.errors import IllegalMove
from meld_engine.evolve import replay
from meld_engine.steps import next_step
from meld_engine.undo import in_effect, undoable
from meld_engine.views import appeals, prompt_for, view
from tests.support.games import scripted


def appealing():
    table = scripted("points", 3, theme="animals", game_minutes=1)
    table.supply.fits = lambda word, theme: word not in ("skate", "stapler")
    table.do(c.Open(), c.Submit(0, "Skate", 3000), c.Appeal(0, 4500))
    return table


def refuses(table, *commands):
    for command in commands:
        with pytest.raises(IllegalMove):
            table.do(command)


def test_an_appeal_holds_the_turn_open_and_only_the_facilitator_sees_the_word():
    table = appealing()
    table.do(c.Submit(1, "cat", 5000), c.Miss(2), c.Interrupt(0, "restart"))
    refuses(table, c.Miss(0), c.Submit(0, "dog", 6000), c.Reveal(), c.Reveal(0, 90_000), c.Appeal(0))
    assert (appeals(table.state), next_step(table.state).kind) == ({0: "skate"}, "appeal")
    assert not any("skate" in repr(view(table.state, seat)).lower() for seat in (None, 0, 1))
    assert (view(table.state).lanes[0].missed, view(table.state).lanes[0].appealing) == ((2,), (0,))


def test_an_allowed_word_keeps_the_time_of_its_try():
    assert appealing().do(c.Overrule(0))[-1] == e.WordAccepted(1, 0, "Skate", "skate", 3000)


def test_after_a_refusal_the_turn_goes_on_interrupted_and_cannot_appeal_again():
    table = appealing()
    assert table.do(c.Uphold(0)) == [e.TurnInterrupted(1, 0, "appeal", 4500)]
    table.do(c.Submit(0, "stapler", 6000))
    prompt = prompt_for(table.state, 0)
    assert (prompt.spent_ms, prompt.refusal, prompt.may_appeal, appeals(table.state)) == (4500, "off_theme", False, {})
    refuses(table, c.Appeal(0), c.Uphold(0))


def test_only_an_off_theme_refusal_can_be_appealed_and_only_in_time():
    table = appealing()
    table.do(c.Submit(1, "r2d2", 1000), c.Submit(2, "stapler", 1000))
    refuses(table, c.Appeal(1))
    assert table.do(c.Appeal(2, 20_000)) == [e.TurnMissed(1, 2, 20_000)]


@pytest.mark.parametrize("ruling", [c.Overrule(0), c.Uphold(0)])
def test_the_ruling_on_an_appeal_can_be_undone(ruling):
    table = appealing()
    table.do(ruling, c.Submit(1, "cat", 5000), c.Undo())
    assert (appeals(table.state), table.state.lanes[0].round.words) == ({0: "skate"}, {1: "cat"})


def test_undoing_has_left_keeps_the_words_sent_meanwhile_and_the_pause():
    table = scripted("elimination", 5)
    table.do(c.Open(), c.Submit(0, "boat", 1000), c.Leave(0), c.Submit(1, "boat", 2000), c.Pause("gap"))
    assert undoable(table.state) == ("left", 0)
    table.do(c.Undo())
    state = table.state
    assert (state.lanes[0].round.words, state.left, state.eliminated) == ({0: "boat", 1: "boat"}, set(), {})
    assert (state.pause_reason, undoable(state)) == ("gap", None)
    assert replay(table.events) == replay(in_effect(table.events)) == state
    refuses(table, c.Undo())


def test_undoing_a_has_left_that_ended_the_game_offers_the_open_turn_again():
    table = scripted("classic_pair")
    table.do(c.Open(), c.Submit(0, "boat", 1000), c.Leave(1))
    assert table.do(c.Undo()) == [e.Undone(3), e.TurnInterrupted(1, 1, "undo", 0)]
    table.do(c.Submit(1, "boat", 2000), c.Reveal())
    assert table.state.result.outcome == "matched"


def test_undoing_the_ruling_that_ended_a_medium_game_takes_back_its_points():
    table = scripted("medium", 2, twist="one_circuit")
    for same in (False, True), (True,):
        for _ in range(2):
            seat = next_step(table.state).seats[0]
            table.do(c.PlayCard(seat, table.state.cards.hands[seat][0]))
        for ruling, words in zip(same, [("sofa", "bed"), ("sleep", "nap")], strict=False):
            table.round(*words)
            table.do(c.Rule(ruling))
    assert table.state.result.scores == (5,)
    table.do(c.Undo())
    assert (table.state.result, table.state.scores, next_step(table.state).kind) == (None, (2,), "ruling")


def test_after_a_reveal_a_points_leaver_rejoins_from_the_next_round():
    table = scripted("points", 4)
    table.do(c.Leave(3))
    table.round("a", "a", "b")
    assert table.do(c.Undo()) == [e.PlayerReturned(3)]
    table.round("c", "d", "e", "e")
    assert table.state.scores == (1, 1, 1, 1)


def test_nothing_is_undone_past_an_eliminations_reveal_or_the_facilitators_end():
    table = scripted("elimination", 6)
    table.do(c.Leave(5))
    table.round("a", "a", "b", "c", "d")
    refuses(table, c.Undo())
    table = scripted("points", 4)
    table.do(c.Leave(3), c.End())
    refuses(table, c.Undo())

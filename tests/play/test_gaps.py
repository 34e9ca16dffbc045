"""No game is ended or decided by sleep, a stall, a full disk or a lost network."""

import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_lab.screens.parts import Message
from meld_lab.store import log
from tests.support.games import NAMES

EITHER_CLOCK = pytest.mark.parametrize("clock_runs", [True, False], ids=["clock runs on", "clock stands still"])


def send(lab, seat, action, value="", ms=None, key=None, arrived=None):
    """Through the hub, as a browser's message goes."""
    seat.viewer.heard()
    message = Message(key=key or seat.screen.key, action=action, values={"value": value}, ms=ms, arrived=arrived)
    lab.hub.act(seat.viewer, message)


def timestamps(lab, game):
    return [event.ms for event in lab.logged(game, e.WordAccepted)]


@EITHER_CLOCK
def test_a_room_pauses_over_sleep_and_goes_on_once_every_phone_is_back(lab, clock_runs):
    game, phones = lab.host("points", 4)
    lab.wait(3)
    lab.sleep(95, clock_runs)
    lab.wait(30, silent=NAMES)
    assert lab.logged(game, e.TurnInterrupted) == [e.TurnInterrupted(1, seat, "gap", 3000) for seat in range(4)]
    lab.wait(120, silent=["Bo"])
    assert (game.state.pause_reason, game.state.left, game.state.history) == ("gap", frozenset(), ())
    lab.wait(0.25)
    assert "Get ready" in phones[0].text
    lab.wait(3)
    assert [phone.screen.timer.elapsed_ms for phone in phones] == [3000] * 4


@pytest.mark.parametrize("mode", ["points", "elimination", "duos"])
def test_a_network_that_everyone_loses_just_before_the_timer_ends_makes_nobody_miss(lab, mode):
    game, (ana, *_) = lab.host(mode, 4)
    lab.wait(19)
    lab.wait(600, silent=NAMES)
    assert game.state.paused and not lab.logged(game, e.TurnMissed)
    lab.wait(3.25)
    ana.do("word", "waters", 19_000)
    assert timestamps(lab, game) == [19_000]


@pytest.mark.parametrize("mishap", ["network", "restart"])
def test_a_word_that_a_phone_could_not_deliver_counts_when_the_phone_is_back(lab, mishap):
    game, (ana, *_) = lab.host("points", 3)
    lab.wait(10)
    key = ana.screen.key
    if mishap == "restart":
        lab.restart()
    lab.wait(60, silent=NAMES)
    for _ in range(2):
        send(lab, lab.phones["Ana"], "word", "waters", 14_000, key)
    assert timestamps(lab, game) == [14_000] and lab.laptop.screen.template == "paused"
    lab.wait(3.25)
    assert [phone.screen.template for phone in lab.phones.values()] == ["waiting", "prompt", "prompt"]


def test_words_held_up_by_an_outage_too_brief_for_a_pause_keep_their_timestamps(lab):
    game, (ana, bo, _) = lab.host("points", 3)
    lab.wait(19)
    lab.wait(4, silent=NAMES)
    send(lab, ana, "word", "waters", 19_200)
    lab.wait(1)
    send(lab, bo, "word", "waters", 19_900)
    lab.wait(1.25)
    assert timestamps(lab, game) == [19_200, 19_900]
    assert [event.seat for event in lab.logged(game, e.TurnMissed)] == [2] and not lab.logged(game, e.GamePaused)


def test_a_watchers_phone_does_not_keep_a_game_running_for_players_who_are_all_cut_off(lab):
    game, _ = lab.host("points", 3)
    lab.phone("Dee").do("join", name="Dee", code=lab.desk.showing.name)
    lab.wait(60, silent=NAMES[:3])
    assert game.state.paused and not lab.logged(game, e.TurnMissed)


def test_the_host_can_go_on_without_a_phone_and_their_own_pause_never_ends_by_itself(lab):
    game, _ = lab.host("points", 3)
    lab.wait(10, silent=NAMES)
    lab.laptop.do("resume")
    lab.wait(1, silent=["Bo"])
    assert not game.state.paused
    lab.laptop.do("pause")
    lab.sleep(60)
    lab.wait(30)
    assert game.state.pause_reason == "facilitator"


@EITHER_CLOCK
def test_on_one_keyboard_half_an_hour_of_sleep_is_no_part_of_a_timestamp(lab, clock_runs):
    game = lab.start("classic_pair", 2)
    lab.laptop.do("next").do("ready")
    lab.wait(3)
    lab.sleep(1800, clock_runs)
    lab.wait(2)
    assert lab.laptop.screen.template == "paused"
    lab.laptop.do("resume").do("ready")
    lab.wait(1)
    lab.laptop.do("word", "waters", 4000)
    assert (timestamps(lab, game), lab.logged(game, e.TurnInterrupted)) == (
        [4000],
        [e.TurnInterrupted(1, 0, "gap", 3000)],
    )


@pytest.mark.parametrize("mode", ["classic_pair", "points"])
def test_a_browser_whose_clock_ran_during_sleep_is_not_believed_in_the_first_instant_after_it(lab, mode):
    game = lab.start(mode, 2)
    lab.laptop.do("next").do("ready")
    lab.wait(4)
    lab.sleep(1794)
    send(lab, lab.laptop, "time_out")
    send(lab, lab.laptop, "word", "waters", 1_798_000)
    assert timestamps(lab, game) == [4000] and len(lab.logged(game, e.TurnInterrupted)) == 1


def test_a_turn_stops_while_the_play_page_is_closed_but_not_for_a_reload(lab):
    game = lab.start("points", 2)
    lab.laptop.do("next").do("ready")
    lab.wait(3, silent=["laptop"])
    lab.wait(2)
    assert lab.laptop.screen.timer.elapsed_ms == 5000
    lab.wait(600, silent=["laptop"])
    assert lab.logged(game, e.TurnInterrupted) == [e.TurnInterrupted(1, 0, "gap", 5000)]


def test_a_wall_clock_that_is_set_back_changes_nothing(lab):
    game, (ana, *_) = lab.host("points", 3)
    lab.wall -= 3600
    lab.wait(5)
    assert ana.screen.timer.elapsed_ms == 5000 and not game.state.paused


def test_a_medium_player_whose_phone_locks_after_her_word_is_only_away(lab):
    game, (ana, bo, _) = lab.host("medium", 3)
    bo.do("card", game.state.cards.hands[1][0])
    ana.do("card", game.state.cards.hands[0][0])
    lab.wait(0.25)
    ana.do("word", "sofa")
    lab.wait(600, silent=["Ana"])
    room = bo.viewer.room()
    assert (game.state.result, game.state.paused, lab.rooms.away(room)) == (None, False, room.members[:1])


@pytest.mark.parametrize("way_in", ["invite", "stranger"])
def test_a_room_without_a_host_outlasts_any_silence_and_goes_on_when_one_phone_is_back(lab, way_in):
    ana = lab.phone("Ana").do(way_in, name="Ana", mode="classic_pair", theme="")
    room = ana.viewer.room()
    lab.phone("Bo").do("join" if way_in == "invite" else way_in, name="Bo", code=room.code, mode="classic_pair")
    game = lab.rooms.game_of(room)
    lab.wait(6)
    lab.wait(600, silent=NAMES)
    assert game.state.paused
    lab.wait(3.25, silent=["Bo"])
    ana.do("word", "waters", 2000)
    lab.wait(600, silent=["Bo"])
    assert (timestamps(lab, game), game.state.result, len(room.members)) == ([2000], None, 2)


@pytest.mark.parametrize("stall", [1, 2, 4, 11])
def test_a_word_sent_in_time_while_the_app_is_stalled_keeps_its_timestamp(lab, stall):
    game, (ana, bo, _) = lab.host("points", 3)
    lab.wait(19)
    keys = [phone.screen.key for phone in (ana, bo)]
    lab.sleep(stall)
    arrived = lab.desk.clock()
    lab.wait(0.25)
    send(lab, ana, "word", "waters", 19_300, keys[0], arrived)
    send(lab, bo, "word", "waters", 19_900, keys[1], arrived)
    assert timestamps(lab, game) == [19_300, 19_900]


def test_lateness_is_judged_on_arrival_and_nobody_misses_while_their_word_waits_its_turn(lab):
    game, (ana, *_) = lab.host("points", 3)
    lab.wait(19.75)
    arrived = lab.desk.clock()
    for _ in range(12):
        lab.now += 0.25
        ana.viewer.heard()
        lab.desk.tick_clock()
        lab.rooms.tick(ana.viewer.room(), read_until=arrived)
    send(lab, ana, "word", "waters", 19_700, arrived=arrived)
    assert timestamps(lab, game) == [19_700]


@pytest.mark.parametrize("venue", ["room", "hot_seat"])
def test_clocks_stop_while_the_disk_is_full_and_the_screens_say_so(lab, monkeypatch, venue):
    def full(*_):
        raise MeldError("The disk is full.")

    if venue == "room":
        game, (player, *_) = lab.host("points", 3)
    else:
        game, player = lab.start("points", 3), lab.laptop.do("next").do("ready")
    lab.wait(5)
    monkeypatch.setattr(log, "append", full)
    with pytest.raises(MeldError, match="disk is full"):
        player.do("word", "waters", 5000)
    lab.wait(120)
    player.do("time_out")
    assert "The disk is full." in lab.laptop.viewer.warning() and "clocks have stopped" in player.viewer.warning()
    monkeypatch.undo()
    lab.wait(4.25)
    assert {(event.reason, event.ms) for event in lab.logged(game, e.TurnInterrupted)} == {("stall", 5000)}
    assert not lab.logged(game, e.TurnMissed) and lab.laptop.viewer.warning() == ""
    if venue == "hot_seat":
        player.do("resume").do("ready")
    lab.wait(0.25)
    player.do("word", "waters", 5000)
    assert timestamps(lab, game) == [5000]


def test_an_appeal_stops_that_players_clock_alone_and_holds_the_round_open(lab):
    game, (ana, *_) = lab.host("points", 3, theme="the ocean")
    lab.wait(5)
    ana.do("word", "spreadsheet", 5000)
    game.appeal(0, 5000)
    lab.wait(60)
    assert [event.seat for event in lab.logged(game, e.TurnMissed)] == [1, 2] and not game.state.history
    game.do(c.Uphold(0))
    lab.wait(1)
    assert ana.screen.timer.elapsed_ms == 6000


def test_undoing_has_left_leaves_the_other_clocks_running_as_they_were(lab):
    game, (ana, bo, *_) = lab.host("points", 4)
    lab.wait(3)
    timer = ana.screen.timer.id
    game.do(c.Leave(1))
    lab.wait(2)
    game.do(c.Undo())
    assert (ana.screen.timer.id, ana.screen.timer.elapsed_ms, bo.screen.template) == (timer, 5000, "prompt")


def test_undoing_a_has_left_that_ended_the_game_puts_its_round_back(lab):
    game, _ = lab.host("classic_pair", 2)
    game.do(c.Leave(1))
    game.do(c.Undo())
    lab.restart()
    lab.wait(3.25)
    assert (lab.phones["Ana"].screen.template, game.closed, game.voids) == ("prompt", {}, {})

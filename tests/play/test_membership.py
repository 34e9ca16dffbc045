"""Who is in a room and who gets a seat: from the lobby to the rematch, and after names change."""

import sys
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_lab.play import awake, rooms
from meld_lab.play.desk import EVERYONE, GameSetup
from meld_lab.play.joining import follow_link
from meld_lab.store import housekeeping, roster
from meld_lab.store.word_filter import change_filter
from tests.support.games import NAMES, enrolled


def rematch(lab):
    room = lab.rooms.hosted()
    if lab.rooms.in_play(room):
        lab.rooms.game_of(room).do(c.End())
    lab.laptop.do("rematch")
    return lab.rooms.game_of(room).names


def join(lab, name):
    return lab.phone(name).do("join", name=name, code=lab.rooms.hosted().code)


def test_a_rematch_does_not_seat_someone_who_has_left_until_they_join_again(lab):
    game, (_, bo, cy, _) = lab.host("points", 4)
    game.do(c.Leave(1))
    cy.do("quit")
    assert rematch(lab) == rematch(lab) == ["Ana", "Dee"]
    assert "marked you as having left" in bo.text
    join(lab, "Bo")
    assert rematch(lab) == ["Ana", "Dee", "Bo"]


def test_a_rematch_on_one_keyboard_leaves_out_who_has_left_and_needs_enough_players(lab):
    game = lab.start("points", 3)
    game.do(c.Leave(1), c.End())
    assert roster.names_of(lab.store, lab.desk.rematch_players(game)) == ["Ana", "Cy"]
    pair = lab.start("classic_pair", 2)
    pair.do(c.Leave(1))
    assert lab.desk.rematch_players(pair) == []


def test_a_latecomer_to_duos_waits_for_a_partner_and_teams_stay_together(lab):
    lab.host("duos", 4)
    join(lab, "Eli")
    assert rematch(lab) == NAMES[:4]
    join(lab, "Fay")
    assert rematch(lab) == NAMES[:6]
    lab.phones["Ana"].do("quit")
    assert rematch(lab) == ["Cy", "Dee", "Eli", "Fay"]
    join(lab, "Gus")
    assert rematch(lab) == ["Cy", "Dee", "Eli", "Fay", "Bo", "Gus"]


def test_opening_the_room_again_never_makes_a_second_or_ends_a_game_unasked(lab):
    game, phones = lab.host("points", 3)
    room = lab.rooms.hosted()
    lab.laptop.do("close")
    with pytest.raises(MeldError, match="in the middle of a game"):
        lab.rooms.host(GameSetup("elimination"))
    assert not game.state.result
    assert lab.rooms.host(GameSetup("elimination"), end_game=True) is room
    assert (list(lab.rooms.open), game.state.result.reason) == ([room.code], "facilitator")
    assert [phone.screen.template for phone in phones] == ["lobby"] * 3


def test_a_room_opened_early_stays_open_and_its_window_invites_phones_while_the_laptop_is_at_set_up(lab):
    assert lab.window.screen.template == "idle"
    room = lab.rooms.host(GameSetup("classic_pair"))
    lab.laptop.do("close")
    lab.wait(1000)
    assert room.code in lab.window.text and lab.laptop.screen.template == "idle"
    join(lab, "Ana"), join(lab, "Bo")
    assert room.game_id is None  # The facilitator may be choosing another game.


def test_last_evenings_phones_are_not_seated_in_a_new_playtest(lab):
    room, _ = lab.room("points", 3)
    lab.wait(10, silent=["Bo", "Cy"])
    roster.start_playtest(lab.store, "Another evening")
    lab.rooms.host(GameSetup("points"))
    assert len(room.members) == 1 and "You were away" in lab.rooms.farewell("phone-Bo")


def test_a_phone_follows_another_rooms_link_once_its_game_is_over(lab):
    game, (ana, *_) = lab.host("points", 3)
    friend = lab.phone("Dee").do("invite", name="Dee", mode="classic_pair", theme="").viewer.room()
    with pytest.raises(MeldError, match="You are in a game"):
        follow_link(lab.rooms, "phone-Ana", friend.code, "Ana")
    game.do(c.End())
    follow_link(lab.rooms, "phone-Ana", lab.rooms.hosted().code, "Ana")
    with pytest.raises(MeldError, match="No room has that code"):
        follow_link(lab.rooms, "phone-Ana", "000000", "Ana")
    assert ana.viewer.room().kind == "hosted"
    follow_link(lab.rooms, "phone-Ana", friend.code, "Ana")
    assert (lab.rooms.game_of(friend).names, len(lab.rooms.hosted().members)) == (["Dee", "Ana"], 2)


def test_a_phone_that_loses_its_place_is_told_why(lab):
    room, (*_, dee) = lab.room("points", 4)
    lab.phone("Eli").do("invite", name="Eli", mode="classic_pair", theme="")
    lab.phone("Fay").do("stranger", name="Fay", mode="classic_pair")
    dee.do("quit")
    lab.rooms.remove(room, room.members[0])
    lab.rooms.release(room, room.members[0])
    lab.rooms.close(room)
    lab.wait(300, silent=["Fay"])
    told = {"Ana": "took you out", "Bo": "freed", "Cy": "closed room", "Eli": "expired", "Fay": "search stopped"}
    assert all(reason in lab.rooms.farewell(f"phone-{name}") for name, reason in told.items())
    assert lab.rooms.farewell("phone-Dee") == "" and not lab.desk.games()


def test_a_phone_long_gone_keeps_neither_a_name_nor_a_room_from_others(lab, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_ROOMS", 1)
    room = lab.phone("Ana").do("invite", name="Ana", mode="classic_pair", theme="").viewer.room()
    lab.phone("Bo").do("join", name="Bo", code=room.code)
    game = lab.rooms.game_of(room)
    lab.wait(91, silent=["Bo"])
    assert lab.phone("spare").do("join", name="Bo", code=room.code).screen.template == "prompt"
    lab.wait(91, silent=["Ana", "spare"])
    assert lab.phone("new").do("invite", name="Ana", mode="classic_pair", theme="").screen.template == "lobby"
    assert game.state.result is None and "made way" in lab.rooms.farewell("phone-Ana")


def test_a_name_that_the_filter_would_refuse_is_flagged_and_may_still_join(lab):
    change_filter(lab.store, ["zorblax"], [])
    room, _ = lab.room("points", 1)
    join(lab, "Big Zorblax")
    assert lab.rooms.flagged(room) == {room.members[1].player_id}


def test_a_rename_or_an_erasure_reaches_every_screen_unasked(lab):
    game, phones = lab.host("points", 3)
    topics = []
    lab.hub.tick()
    lab.desk.announce = topics.append
    housekeeping.rename_player(lab.store, game.state.setup.players[0], "Annika")
    housekeeping.erase_player(lab.store, game.state.setup.players[1])
    lab.wait(0.5)
    lab.hub.tick()
    assert topics.count(EVERYONE) == 1
    for seat in (lab.laptop, lab.window, *phones):
        assert {"Ana", "Bo"}.isdisjoint(seat.text.split())
    assert "Annika" in lab.window.text


def test_linked_players_are_one_person_for_next_players_and_for_a_join(lab):
    jon, john, _, _ = enrolled(lab.store, ["Jon", "John", "Cy", "Dee"])
    game = lab.start("classic_pair", ["Jon", "Cy"])
    housekeeping.link_players(lab.store, jon, john)
    assert roster.names_of(lab.store, lab.desk.next_players(game)) == ["Dee", "John"]
    room = lab.rooms.host(GameSetup("points"))
    join(lab, "jon")
    assert [member.player_id for member in room.members] == [john]
    with pytest.raises(MeldError, match="already in a room"):
        join(lab, "John")


def test_the_laptop_is_kept_awake_only_while_a_room_is_open_and_a_failure_is_quiet(lab, monkeypatch):
    calls, stop = [], threading.Event()

    @contextmanager
    def presenting(on_fail):
        calls.append(f"awake, {on_fail} on failure")
        lab.rooms.close(lab.rooms.hosted())
        yield
        calls.append("may sleep")
        stop.set()

    monkeypatch.setattr(awake, "CHECK_SECONDS", 0)
    monkeypatch.setitem(sys.modules, "wakepy", SimpleNamespace(keep=SimpleNamespace(presenting=presenting)))
    assert not lab.rooms.in_use()
    lab.rooms.host(GameSetup("points"))
    awake.keep_awake(lab.rooms.in_use, stop)
    assert calls == ["awake, pass on failure", "may sleep"]
    monkeypatch.setitem(sys.modules, "wakepy", None)
    awake.keep_awake(lambda: True, threading.Event())

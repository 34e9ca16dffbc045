"""Phones that lock, and friends who come back."""

import re
import time

import pytest

from meld_engine import commands as c
from meld_engine import events as e
from meld_engine.errors import MeldError
from meld_lab.play.desk import GameSetup
from meld_lab.play.joining import WRONG_CODES, look_up
from meld_lab.play.parallel_games import ParallelGame, start_all
from meld_lab.store import roster, roster_records
from meld_lab.store.word_lists import save_list
from tests.support.games import NAMES, enrolled
from tests.support.reports import report, rows

WEEK = 7 * 24 * 3600


def names(lab, members):
    return roster.names_of(lab.store, [member.player_id for member in members])


def say(phones, *words):
    for phone, word in zip(phones, words, strict=False):
        phone.do("word", word, 5000)


def test_only_a_phone_that_was_there_is_evidence_on_timing(lab):
    game, (ana, bo, cy, _) = lab.host("points", 4, round_seconds=10)
    lab.wait(5, silent=["Cy", "Dee"])
    say([ana, bo], "salt", "salt")
    lab.wait(2, silent=["Dee"])
    cy.do("word", "late", 7000)
    lab.wait(9, silent=["Dee"])
    say([ana, bo, cy], "pepper", "mill", "grain")
    assert [(each.round, each.seat) for each in lab.logged(game, e.TurnAway)] == [(1, 2), (1, 3), (2, 3)]
    lab.wait(11, silent=["Dee"])
    lab.wait(4)
    say([ana, bo, cy], "one", "two", "three")
    lab.wait(13)
    lab.laptop.do("end")
    assert game.state.scores == (1, 1, 0, 0)
    assert [(each.round, each.seat) for each in lab.logged(game, e.TurnMissed)] == [(1, 3), (2, 3), (3, 3)]
    assert rows(report(lab.store, "turns-left-out"), "turns", "counted", "away") == [(12, 9, 3)]
    assert report(lab.store, "seconds-to-answer")["timed_out"].sum() == 1


@pytest.mark.parametrize("restarted", [True, False], ids=["app restarted", "laptop slept"])
def test_a_week_later_the_same_people_join_from_new_phones_and_the_absent_are_not_seated(lab, restarted):
    first, _ = lab.host("points", 4)
    lab.laptop.do("end")
    lab.phones.clear()
    lab.sleep(WEEK, clock_runs=False)
    if restarted:
        lab.restart()
    lab.wait(0.25)
    assert lab.desk.showing is None
    room = lab.rooms.host(GameSetup("points"))
    for name in NAMES[:3]:
        lab.phone(f"new {name}").do("join", name=name.lower(), code=room.code)
    assert "ratings" not in lab.phones["new Ana"].screen.actions
    assert "Start with 3 players" in lab.laptop.text and len(roster.people(lab.store)) == 4
    assert lab.rooms.start(room).state.setup.players == first.state.setup.players[:3]
    lab.phone("Ana"), lab.phone("Dee")  # Their old cookies work after all, but Ana has her seat.
    lab.wait(0.25)
    assert names(lab, room.members) == NAMES[:4] and lab.phones["Ana"].screen.template == "home"


def test_a_name_takes_back_its_long_silent_seat_but_not_in_a_running_game(lab):
    room, _ = lab.room("points", 4)
    lab.wait(30, silent=["Ana"])
    with pytest.raises(MeldError):
        lab.phone("other").do("join", name="Ana", code=room.code)
    lab.wait(61, silent=["Ana"])
    assert lab.phones["other"].do("join", name="Ana", code=room.code).screen.template == "lobby"
    assert names(lab, room.members) == NAMES[:4]
    lab.laptop.do("start")
    lab.wait(91, silent=["Bo"])
    with pytest.raises(MeldError, match="free your seat"):
        lab.phone("third").do("join", name="Bo", code=room.code)


def test_a_locked_phone_keeps_its_place_all_evening_and_over_a_restart(lab):
    lab.host("points", 4)
    lab.laptop.do("end")
    lab.wait(200, silent=["Dee"])
    lab.restart()
    lab.wait(1, silent=["Dee"])
    assert names(lab, lab.rooms.at_hand()) == NAMES[:4]
    assert lab.rooms.start(lab.rooms.host(GameSetup("duos"))).names == NAMES[:4]


def test_someone_who_has_left_is_not_seated_when_the_room_opens_again_though_their_phone_is_on(lab):
    game, _ = lab.host("points", 4)
    game.do(c.Leave(1), c.End())
    assert names(lab, lab.rooms.at_hand()) == ["Ana", "Cy", "Dee"]
    assert lab.rooms.start(lab.rooms.host(GameSetup("points"))).names == ["Ana", "Cy", "Dee"]


def test_someone_has_gone_home_until_they_play_again_or_the_evening_is_over(lab):
    lab.sleep(time.time(), clock_runs=False)
    game = lab.start("points", 4)
    game.do(c.Leave(2), c.Undo(), c.Leave(1), c.End())
    pair = lab.start("classic_pair", ["Ana", "Cy"])
    assert lab.desk.gone_home() == {game.state.setup.players[1]: game.row.id}
    assert roster.names_of(lab.store, lab.desk.next_players(pair)) == ["Dee", "Ana"]
    lab.sleep(WEEK)
    assert lab.desk.gone_home() == {}
    lab.sleep(-WEEK)
    lab.start("points", 4)
    assert lab.desk.gone_home() == {}


def test_a_table_goes_on_down_a_fixed_order_of_seeds_that_evening_and_others_start_at_its_top(lab):
    lab.sleep(time.time() - lab.wall, clock_runs=False)
    listed = ["kettle", "ladle", "oven", "whisk", "apron"]
    settings = {"seed_list": save_list(lab.store, "seeds", "Kitchen", listed).id, "seed_order": "listed"}

    def first_seed(*names):
        if names:
            lab.start("classic_pair", list(names), **settings)
        lab.laptop.do("next")
        seed = lab.desk.shown_game().state.lanes[0].round.opened.seed
        lab.laptop.do("end")
        return seed

    assert first_seed("Ana", "Bo") == "kettle"
    lab.laptop.do("rematch")
    assert first_seed() == "ladle"
    lab.restart()
    assert [first_seed("Bo", "Ana"), first_seed("Cy", "Dee"), first_seed("Cy", "Ana")] == ["oven", "kettle", "whisk"]
    lab.sleep(WEEK)
    assert first_seed("Ana", "Bo") == "kettle"


def tappable(phone):
    return list(phone.screen.body.expected.values())


def test_the_rooms_code_offers_the_roster_to_tap_but_for_refusers_and_seats_in_use(lab):
    ana, bo, cy, _ = enrolled(lab.store, 4)
    roster_records.record(lab.store, "consent", {ana: True, cy: False})
    room, _ = lab.room("points", 1)
    new = lab.phone("new")
    assert tappable(new) == []
    for _ in range(WRONG_CODES + 1):  # The same slip counts once.
        with pytest.raises(MeldError, match="No room"):
            look_up(lab.rooms, "phone-new", "000000", "new")
    assert tappable(new) == []
    look_up(lab.rooms, "phone-new", room.code, "new")
    assert tappable(new) == ["Bo", "Dee"]
    for refused in (ana, cy):
        with pytest.raises(MeldError):
            new.do("join_as", refused)
    new.do("join_as", bo)
    lab.wait(9, silent=["Ana"])
    with pytest.raises(MeldError, match="tap your name"):
        lab.phone("second").do("join", name="Ana", code=room.code)
    lab.phones["second"].do("join_as", ana)
    assert [(each.player_id, each.phone) for each in room.members] == [(ana, "phone-second"), (bo, "phone-new")]
    lab.laptop.do("start")
    lab.wait(9, silent=["new"])
    look_up(lab.rooms, "phone-third", room.code, "third")
    assert tappable(lab.phone("third")) == ["Dee"]


def test_another_game_asks_before_it_cuts_off_ratings_and_its_introduction_is_not_covered(lab):
    _, phones = lab.host("points", 3)
    say(phones, "one", "two", "three")
    lab.wait(0.25)
    assert not lab.laptop.do("end").screen.asking.unheard
    lab.laptop.do("ratings")
    phones[0].do("skip")
    assert re.search('"rematch".* data-confirm=.*ratings of Bo and Cy', lab.laptop.screen.html())
    lab.laptop.do("rematch")
    assert [phone.screen.template for phone in phones] == ["intro"] * 3


def test_tables_count_the_ratings_that_are_due_and_a_latecomer_is_told_to_wait(lab):
    room, phones = lab.room("points", 4)
    ids = [member.player_id for member in room.members]
    start_all(lab.rooms, [ParallelGame(GameSetup("classic_pair"), pair, True) for pair in (ids[:2], ids[2:])])
    lab.wait(12)
    assert "a seat in the next game" in lab.phone("Eli").do("join", name="Eli", code=room.code).text
    say(phones, *["sames"] * 4)
    lab.wait(0.25)
    assert lab.laptop.screen.asking.unheard == NAMES[:4]


def test_a_friend_room_says_that_it_has_ended_after_its_game_too(lab):
    ana = lab.phone("Ana").do("invite", name="Ana", mode="classic_pair", theme="")
    bo = lab.phone("Bo").do("join", name="Bo", code=ana.viewer.room().code)
    lab.wait(4)
    say([ana, bo], "sames", "sames")
    lab.wait(5)
    assert "has ended" not in ana.text
    bo.do("quit")
    assert "this room has ended" in ana.text


@pytest.mark.parametrize(("players", "teams"), [(1, 2), (4, 2), (5, 3), (10, 5)])
def test_duos_offers_as_many_teams_as_the_room_can_fill(lab, players, teams):
    _, (ana, *_) = lab.room("duos", players)
    assert ana.do("team", 2).screen.html().count('data-action="team"') == teams and "Team 2: Ana" in ana.text
    assert lab.laptop.screen.html().count(">Team ") == players * teams

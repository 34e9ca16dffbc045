"""A planned evening as it is played: Next game, tables on phones, and people and time that do not keep to the plan."""

from itertools import count

import pytest
from msgspec.structs import replace

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_lab.decisions.board import board
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning import running
from meld_lab.decisions.planning.games import CHANGEOVER_SECONDS, rating_seconds
from meld_lab.decisions.planning.outlook import newer_briefing, outlook
from meld_lab.play.addresses import JoinAddresses
from meld_lab.play.desk import LAPTOP, GameSetup, people_of
from meld_lab.screens.parts import Message
from meld_lab.simulation.table_time import measured_pace, usual_seconds
from meld_lab.store import decisions, feedback, roster
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Decision
from meld_lab.ui import context
from tests.support.lab import Lab
from tests.support.pages import labelled, open_page, press, run, text_of

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
_WORDS = ("zq" + "".join("bdfgjlmvwz"[int(digit)] for digit in str(number)) for number in count())


@pytest.fixture
def lab(store):
    lab = Lab(store)
    lab.sleep(1000)
    lab.desk.tick_clock()
    return lab


def enrol(lab, names):
    return [each.id for each in roster.enrol(lab.store, roster.current_playtest(lab.store).id, names)]


def plan(lab, blank, **more):
    people = enrol(lab, NAMES)
    agendas.save(lab.store, agendas.Agenda(blank, **{"last_evening": 2, "minutes": 60, **more}))
    return people


def end(lab):
    lab.desk.shown_game().do(c.End())
    assert lab.laptop.screen.template == "end"


def test_next_game_starts_what_it_showed_once_and_outlasts_a_restart(lab, blank):
    plan(lab, blank)
    first, second = running.current(lab.rooms).slots[:2]
    for _ in range(2):
        running.start_next(lab.rooms, 0)
    assert len(lab.desk.games()) == 1 and tuple(people_of(lab.desk.shown_game())) == first.games[0].seats
    end(lab)
    lab.restart()
    assert second.games[0].title in lab.laptop.text and "next_game" not in lab.window.screen.html()
    pressed = Message(key=lab.laptop.screen.key, action="next_game")
    for _ in range(2):
        lab.hub.act(lab.laptop.viewer, pressed)
    setup = lab.desk.shown_game().state.setup
    assert (setup.mode, setup.players) == (second.games[0].mode, second.games[0].seats)
    assert len(agendas.load(lab.store).played) == 2 and "Ana" not in str(lab.store.fetch("FROM preferences"))


def test_a_game_whose_ratings_the_plan_needs_asks_for_them_with_one_button(lab, blank):
    plan(lab, blank, minutes=90, last_evening=3)
    while not (played := running.current(lab.rooms).played) or not played[-1].games[0].rated:
        running.start_next(lab.rooms, len(played))
        game = lab.desk.shown_game()
        game.do(c.Open(0))
        for seat in game.state.seats:
            game.do(c.StartTurn(seat))
            game.do(c.Submit(seat, next(_WORDS), 5000))
        game.do(c.Reveal(0))
        end(lab)
    assert "Rate this game for the plan" in lab.laptop.text
    assert lab.laptop.screen.html().count('data-action="ratings"') == 1


def test_the_plan_follows_who_leaves_who_is_late_and_the_clock(lab, blank):
    people = plan(lab, blank)
    running.start_next(lab.rooms, 0)
    game = lab.desk.shown_game()
    game.do(c.Leave(0))
    end(lab)
    leaver, (late,) = game.state.setup.players[0], enrol(lab, ["Ida"])
    agenda = running.current(lab.rooms)
    seated = [{person for slot in agenda.slots_of(each) for person in slot.games[0].seats} for each in (1, 2)]
    assert seated == [{*people, late} - {leaver}, {*people, late}] and late in agenda.next_slot.games[0].seats
    agendas.save(lab.store, running.with_people(lab.rooms, agenda, people, people))
    assert leaver in running.current(lab.rooms).people.tonight

    lab.sleep(45 * 60)
    assert 10 <= sum(slot.minutes for slot in running.current(lab.rooms).slots_of(1)) <= 15
    lab.sleep(15 * 60)
    assert "no time left" in lab.laptop.text and "next_game" not in lab.laptop.screen.actions
    lab.sleep(7 * 86400)
    assert "Evening 2 of 2, with 60 minutes left" in lab.laptop.text


def test_the_designers_games_stay_when_people_change_and_are_cut_last(lab, blank):
    plan(lab, blank)
    agenda = running.current(lab.rooms)
    modes = [slot.games[0].mode for slot in agenda.slots_of(1)]
    agendas.save(lab.store, agendas.added(agendas.dropped(agendas.moved(agenda, 1, 1), 0, 0), 1, "triangles"))
    enrol(lab, ["Ida"])
    agenda = running.current(lab.rooms)
    assert [slot.games[0].mode for slot in agenda.slots_of(1)] == [modes[2], modes[1], *modes[3:], "triangles"]
    running.start_next(lab.rooms, 0)
    lab.sleep(60 * (60 - agenda.slots_of(1)[-1].minutes))
    assert [slot.games[0].mode for slot in running.current(lab.rooms).slots_of(1)] == ["triangles"]
    with pytest.raises(MeldError, match="already the plan's first"):
        agendas.moved(agenda, 0, -1)


def play_a_round(lab):
    for phone in lab.phones.values():
        if phone.screen.template == "prompt":
            phone.do("word", next(_WORDS), ms=500)


def test_phones_go_to_tables_and_come_back(lab, blank):
    people = plan(lab, blank, venue="room")
    running.start_next(lab.rooms, 0, wait_for_phones=True)
    main = lab.rooms.hosted()
    for name in NAMES[:7]:
        lab.phone(name).do("join", name=name, code=main.code)
    assert "Not here yet: Hal" in lab.laptop.text and "start" not in lab.laptop.screen.actions
    lab.phone("Hal").do("join", name="Hal", code=main.code)
    lab.laptop.do("next_game")
    assert not lab.rooms.tables() and set(people_of(lab.rooms.game_of(main))) == set(people)  # The warm-up.
    lab.laptop.do("end").do("next_game")

    tables, slot = lab.rooms.tables(), agendas.load(lab.store).played[-1]
    games = [lab.rooms.game_of(table) for table in tables]
    assert len(games) == 2 and [tuple(people_of(game)) for game in games] == [game.seats for game in slot.games]
    assert sum("Go to table 2" in phone.text for phone in lab.phones.values()) == 4
    assert "Table 2" in lab.window.text and not lab.window.screen.actions
    assert "next_game" not in lab.laptop.screen.actions
    with pytest.raises(MeldError, match="in the middle of a game"):
        lab.rooms.host(GameSetup("points"))
    lab.wait(13)
    play_a_round(lab)
    lab.wait(1)
    assert all(game.state.history for game in games)

    lab.phone("Ida").do("join", name="Ida", code=main.code)
    assert "Waiting for the next game: Ida" in lab.laptop.text
    member = tables[0].members[0]
    (name,) = roster.names_of(lab.store, [member.player_id])
    with pytest.raises(MeldError, match="already in a room"):
        lab.phone("other").do("join", name=name, code=main.code)
    lab.rooms.release(tables[0], member)
    lab.phones["other"].do("join", name=name, code=main.code)
    assert lab.phones["other"].viewer.room() is tables[0]

    lab.restart()
    lab.laptop.do("show_table", 1).do("end").do("all_tables")
    lab.wait(10)
    assert {form.player_id for form in feedback.forms(lab.store)} == set(slot.games[0].seats)
    assert "Still rating" in lab.laptop.text and lab.phones["other"].screen.template == "rating"
    lab.laptop.do("show_table", 2).do("end").do("next_game")
    assert len(feedback.forms(lab.store)) == 8
    assert "Ida" in [name for game in lab.desk.games() if not game.state.result for name in game.names]
    if lab.rooms.tables():
        lab.laptop.do("gather")
        assert len(lab.rooms.hosted().members) == 9 and len(lab.rooms.open) == 1
    lab.laptop.do("close_room")
    assert not lab.rooms.open


def begin_on_phones(lab, blank):
    """Hal is unticked as late, and the others play the first game."""
    people = plan(lab, blank, venue="room")
    agendas.save(lab.store, running.with_people(lab.rooms, running.current(lab.rooms), people, people[:7]))
    running.start_next(lab.rooms, 0)
    for name in NAMES[:7]:
        join(lab, name)
    lab.laptop.do("next_game")
    return people


def join(lab, name):
    (lab.phones.get(name) or lab.phone(name)).do("join", name=name, code=lab.rooms.hosted().code)


def seated_tonight(lab):
    agenda = running.current(lab.rooms)
    return {person for slot in agenda.slots_of(agenda.evening) for game in slot.games for person in game.seats}


def test_a_rating_redraws_the_laptop_and_no_other_phone(lab, blank):
    plan(lab, blank, venue="room")
    running.start_next(lab.rooms, 0, wait_for_phones=True)
    main = lab.rooms.hosted()
    phones = [lab.phone(name).do("join", name=name, code=main.code) for name in NAMES]
    lab.laptop.do("next_game")
    lab.wait(13)
    play_a_round(lab)
    lab.wait(1)
    lab.laptop.do("end")
    lab.wait(20)
    if phones[0].screen.template != "rating":
        lab.laptop.do("ratings")
    announced, before = [], [phone.screen.html() for phone in phones]
    lab.desk.announce = announced.append
    lab.hub.act(phones[0].viewer, Message(key=phones[0].screen.key, action="rate", values={"value": "3"}))
    assert [phone.screen.html() == was for phone, was in zip(phones, before, strict=True)] == [False] + [True] * 7
    assert announced == [LAPTOP]
    lab.hub.act(phones[1].viewer, Message(key=phones[1].screen.key, action="quit"))
    assert main.code in announced


def test_the_evening_remembers_who_left_and_who_came_by_phone(lab, blank):
    people = begin_on_phones(lab, blank)
    lab.phones["Ana"].do("quit")
    join(lab, "Hal")
    lab.laptop.do("end").do("next_game")
    assert running.awaited(lab.rooms, running.current(lab.rooms)) == []
    lab.phones["Bo"].do("quit")
    lab.rooms.close(lab.rooms.hosted())
    lab.restart()
    assert seated_tonight(lab) == set(people[2:])

    running.start_next(lab.rooms, 2)
    join(lab, "Ana")
    assert set(running.awaited(lab.rooms, running.current(lab.rooms))) == set(people[2:])
    lab.rooms.close(lab.rooms.hosted())
    assert seated_tonight(lab) == set(people) - {people[1]}
    agendas.save(lab.store, running.with_people(lab.rooms, running.current(lab.rooms), people, people[1:]))
    assert seated_tonight(lab) == set(people[1:])
    lab.sleep(7 * 86400)
    assert people[1] in seated_tonight(lab)


def test_next_game_waits_for_the_phones_of_a_room_left_open_since_the_last_evening(lab, blank):
    people = begin_on_phones(lab, blank)
    lab.laptop.do("end").do("close")
    lab.sleep(7 * 86400)
    lab.phones.clear()
    lab.restart()
    running.start_next(lab.rooms, 1, wait_for_phones=True)
    assert lab.laptop.screen.template == "lobby" and "next_game" not in lab.laptop.screen.actions
    for name in NAMES[:2]:
        lab.phone(name)
    lab.wait(0.25)
    lab.laptop.do("next_game")
    assert set(people_of(lab.rooms.game_of(lab.rooms.hosted()))) == set(people[:2])


def test_leaving_by_phone_counts_for_one_evening(lab, blank):
    people = begin_on_phones(lab, blank)
    lab.phones["Ana"].do("quit")
    lab.laptop.do("end")
    agendas.save(lab.store, agendas.next_evening(running.current(lab.rooms)))
    lab.phones["Bo"].do("quit")
    running.start_next(lab.rooms, 1)
    assert set(running.awaited(lab.rooms, running.current(lab.rooms))) == set(people[:2])


@pytest.mark.parametrize("plays_on", [False, True])
def test_someone_who_walks_off_and_is_taken_out_is_not_awaited(lab, blank, monkeypatch, plays_on):
    people = begin_on_phones(lab, blank)
    monkeypatch.setattr(lab.rooms, "is_connected", lambda member: member.player_id != people[0])
    game = lab.rooms.game_of(lab.rooms.hosted())
    game.do(c.Leave(game.state.setup.players.index(people[0])))
    game.do(c.End())
    assert running.awaited(lab.rooms, running.current(lab.rooms)) == []
    if plays_on:
        running.start_next(lab.rooms, 1)
    lab.rooms.close(lab.rooms.hosted())
    assert seated_tonight(lab) == set(people[1:7])


def test_every_slot_on_phones_has_time_to_change_tables_and_rate(lab, blank):
    plan(lab, blank, venue="room", minutes=90, last_evening=3)
    games = [(slot, game) for slot in running.current(lab.rooms).slots for game in slot.games]
    assert {rating_seconds(game, False) for _, game in games} == {0, 20}
    for slot, game in games:
        playing = usual_seconds(game.mode, game.people + game.ai, game.settings, "room", blank.pace)
        assert 60 * slot.minutes - playing - rating_seconds(game, False) >= CHANGEOVER_SECONDS - 15 >= 30


def test_table_time_is_measured_from_hand_overs(lab, monkeypatch):
    from datetime import datetime, timedelta

    monkeypatch.setattr("meld_lab.store.log.utc_now", lambda: datetime(2026, 1, 1) + timedelta(seconds=lab.wall))
    game = lab.start("points", NAMES)
    for number in range(3):
        with lab.store.cursor() as cursor:
            assert measured_pace(cursor).hand_overs == 0
        lab.wall += 12
        game.do(c.Open(0))
        for seat in range(8):
            lab.wall += 600 if (number, seat) == (1, 3) else 9  # A break is no hand-over.
            game.do(c.StartTurn(seat))
            lab.wall += 5
            game.do(c.Submit(seat, next(_WORDS), 5000))
        game.do(c.Reveal(0))
    with lab.store.cursor() as cursor:
        pace = measured_pace(cursor)
    assert (pace.hand_over, pace.reading, pace.hand_overs) == (9, 12, 20)


def test_a_decided_question_is_played_as_decided_and_planned_for_only_if_pinned(lab, blank):
    plan(lab, blank)
    assert newer_briefing(lab.store, agendas.load(lab.store)) is None
    decisions.record(
        lab.store, Decision(card="quota", modes="elimination", setting="quota", value="1", statement="One")
    )
    agenda = agendas.briefed(agendas.load(lab.store), newer_briefing(lab.store, agendas.load(lab.store)))
    for pinned in ((), ("quota",)):
        agendas.save(lab.store, replace(agenda, pinned=pinned))
        games = [game for slot in running.current(lab.rooms).slots for game in slot.games]
        assert any("quota" in game.cards for game in games) == bool(pinned)
    assert {game.settings.get("quota") for game in games if game.mode == "elimination"} == {1}
    with Reader.of(lab.store, Filters()) as reader:
        ahead = outlook(lab.store, board(reader))
    assert ahead.planned and ahead.games == games and "leavers" in [each.card for each in ahead.open]


def test_a_plan_for_phones_lets_them_in_with_one_press(lab, blank, monkeypatch):
    monkeypatch.setattr("meld_lab.ui.set_up._outlook", lambda *_: None)  # It is slow.
    plan(lab, blank, venue="room", minutes=10, last_evening=1)
    lab.rooms.addresses = JoinAddresses(list)
    page = open_page(lab.store, "play", rooms=lab.rooms)
    assert labelled(page.button, "Next game").disabled and "everyone on this laptop's network" in text_of(page)
    context.install(lab.rooms, lambda: lab.rooms.addresses.follow(lambda: ["http://laptop/join"]))
    press(page, "Use phones")
    assert not labelled(page.button, "Next game").disabled and labelled(page.button, "Open the room")
    assert "Use phones" not in text_of(page)


def test_a_planned_lobby_offers_the_room_window_and_shows_no_single_tables_theme(lab, blank):
    plan(lab, blank, venue="room", minutes=10, last_evening=1)
    lab.rooms.host(GameSetup("classic_pair", {"theme": "zoo"}), planned=True)
    assert "Room window" in lab.laptop.text and "Room window" not in lab.window.text
    assert "Planned evening" in lab.window.text and "Theme: zoo" not in lab.window.text


def test_the_pages_make_a_plan_and_start_it(lab):
    page = press(open_page(lab.store, "plan", rooms=lab.rooms), "Make the plan")
    assert "at least two people" in text_of(page) and agendas.load(lab.store) is None
    labelled(page.text_area, "Add people").set_value("**Ana**, Bo, Cy, Di, Ed")
    labelled(page.number_input, "Minutes").set_value(2)
    assert "minutes from 5 to 720, not 2" in text_of(press(page, "Make the plan"))
    labelled(page.number_input, "Minutes").set_value(45)
    labelled(page.button_group, "Play on").set_value("hot_seat")
    text = text_of(press(page, "Make the plan"))
    assert "Expect to settle about" in text and "On phones they would take" in text and "A warm-up" in text
    assert any(r"\*\*Ana\*\*" in each.value for each in page.markdown)
    labelled(page.multiselect, "Pinned").set_value(["odd_one_out"])
    assert "Odd One Out" in text_of(press(page, "Update the plan"))

    page = open_page(lab.store, "play", rooms=lab.rooms)
    assert "Evening 1 of 3" in text_of(page)
    here = labelled(page.button_group, "Untick")
    others = here.value[1:]
    press(run(here.set_value(others)), "Next game")
    assert set(people_of(lab.desk.shown_game())) == set(others)

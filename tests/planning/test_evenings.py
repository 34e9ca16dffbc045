"""A planned evening as it is played: Next game, tables on phones, and people and time that do not keep to the plan."""

import sys
from itertools import count

import pytest
from msgspec.structs import replace

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_lab.decisions.planning import agenda as agendas
from meld_lab.decisions.planning import running
from meld_lab.decisions.planning.outlook import newer_briefing, outlook
from meld_lab.decisions.planning.run_sheet import run_sheet
from meld_lab.play.addresses import JoinAddresses
from meld_lab.play.desk import LAPTOP, GameSetup, people_of
from meld_lab.screens.parts import Message
from meld_lab.simulation.table_time import measured_pace
from meld_lab.store import decisions, experiments, feedback, roster, roster_records
from meld_lab.store.tables import Decision, Preset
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


def plan(lab, blank, new=True, **more):
    people = enrol(lab, NAMES)
    if not new:
        roster_records.record(lab.store, "newcomer", dict.fromkeys(people, False))
    agenda = agendas.Agenda(blank, **{"last_evening": 2, "minutes": 60, **more})
    agendas.save(lab.store, running.planned_again(lab.rooms, agenda))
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
    plan(lab, blank, new=False, pinned=("ending",))
    running.start_next(lab.rooms, 0)
    game = lab.desk.shown_game()
    game.do(c.Open(0))
    for seat in game.state.seats:
        game.do(c.StartTurn(seat))
        game.do(c.Submit(seat, next(_WORDS), 5000))
    game.do(c.Reveal(0))
    end(lab)
    assert "Rate this game for the plan" in lab.laptop.text
    assert lab.laptop.screen.html().count('data-action="ratings"') == 1


def test_the_plan_changes_when_someone_comes_or_goes_and_says_so(lab, blank):
    people = plan(lab, blank)
    running.start_next(lab.rooms, 0)
    game = lab.desk.shown_game()
    game.do(c.Leave(0))  # It ends a pair's game.
    leaver, (late,) = game.state.setup.players[0], enrol(lab, ["Ida"])
    agenda = running.current(lab.rooms)
    seated = [{person for slot in agenda.slots_of(each) for person in slot.seats} for each in (1, 2)]
    assert seated == [{*people, late} - {leaver}, {*people, late}]
    assert (agenda.change.came, agenda.change.went) == ((late,), (leaver,))
    assert f"with Ida and without {game.names[0]}" in lab.laptop.text
    agendas.save(lab.store, running.with_people(lab.rooms, agenda, people, people))
    assert leaver in running.current(lab.rooms).people.tonight


@pytest.mark.parametrize("venue", ["hot_seat", "room"])
def test_a_latecomer_warms_up_with_one_other_player(lab, blank, venue):
    plan(lab, blank, venue=venue, minutes=90)
    agenda = agendas.load(lab.store)
    while agenda.next_slot.games[0].warm_up:
        agenda = agendas.started(agenda, 1, [])
    everyone = (*agenda.people.tonight, "late")
    agenda = agendas.for_people(agenda, agendas.People(everyone, everyone, ("late",)))
    (warm_up,) = [game for slot in agenda.slots for game in slot.games if game.warm_up]
    assert warm_up in agenda.next_slot.games and len(warm_up.seats) == 2 and "late" in warm_up.seats
    assert len(agenda.next_slot.seats) == (9 if venue == "room" else 2)


def test_neither_the_clock_nor_new_games_change_the_plan_until_the_facilitator_asks(lab, blank):
    plan(lab, blank)
    planned = agendas.load(lab.store).slots
    running.start_next(lab.rooms, 0)
    end(lab)
    lab.sleep(40 * 60)
    agenda = running.current(lab.rooms)
    assert agenda.slots == planned[1:] and "minutes over" in lab.laptop.text
    fitted = running.fitted(lab.rooms, agenda)
    assert 0 < sum(slot.minutes for slot in fitted.slots_of(1)) <= 20 and fitted.change.dropped
    lab.sleep(7 * 86400)
    assert list(running.current(lab.rooms).slots) == agenda.slots_of(2)
    assert "Evening 2 of 2, with 60 minutes left" in lab.laptop.text


def test_the_break_is_announced_and_passes_with_the_next_game(lab, blank):
    plan(lab, blank, minutes=90)
    while not running.current(lab.rooms).break_first:
        running.start_next(lab.rooms, len(agendas.load(lab.store).played))
        end(lab)
    assert "ten-minute break" in lab.laptop.text
    lab.laptop.do("next_game")
    assert [bool(slot.games) for slot in agendas.load(lab.store).played[-2:]] == [False, True]


@pytest.mark.parametrize(("killed_in", "started"), [("start", 0), ("show", 1)])
def test_a_kill_inside_next_game_offers_the_slot_again_only_if_its_game_was_not_stored(
    lab, blank, monkeypatch, killed_in, started
):
    plan(lab, blank)
    slots = agendas.load(lab.store).slots
    monkeypatch.setattr(lab.desk, killed_in, lambda *_: sys.exit())
    with pytest.raises(SystemExit):
        running.start_next(lab.rooms, 0)
    lab.restart()
    assert running.current(lab.rooms).next_slot == slots[started]
    assert lab.store.fetch("SELECT count(*) FROM games") == [(started,)]


def test_the_designers_comparison_is_played_with_both_arms(lab):
    a, b = (Preset(mode="points", name=f"Ana's {n}", settings={"game_minutes": 3, "round_seconds": n}) for n in (9, 30))
    experiment = experiments.start_experiment(lab.store, a, b)
    plan(lab, newer_briefing(lab.store, None), minutes=90)
    while running.current(lab.rooms).next_slot:
        running.start_next(lab.rooms, len(agendas.load(lab.store).played))
        end(lab)
    played = [game for game in lab.desk.games() if game.row.experiment_id == experiment.id]
    assert [(game.row.arm, game.state.number("round_seconds")) for game in played[:2]] == [("a", 9), ("b", 30)]
    assert "Ana" not in str(agendas.load(lab.store))


def test_the_designers_games_stay_when_people_change(lab, blank):
    plan(lab, blank)
    agenda = running.current(lab.rooms)
    modes = [slot.games[0].mode for slot in agenda.slots_of(1)]
    changed = agendas.added(agendas.dropped(agendas.moved(agenda, 3, 1), 0, 0), 1, "triangles")
    assert [slot.games[0].title for slot in changed.slots_of(2)] == [slot.games[0].title for slot in agenda.slots_of(2)]
    agendas.save(lab.store, changed)
    enrol(lab, ["Ida"])
    kept = [slot.games[0].mode for slot in running.current(lab.rooms).slots_of(1)]
    assert kept == [*modes[1:3], modes[4], modes[3], *modes[5:], "triangles"]
    with pytest.raises(MeldError, match="already the plan's first"):
        agendas.moved(agenda, 0, -1)


def test_a_game_of_a_later_evening_can_be_played_next(lab, blank):
    plan(lab, blank)
    agenda = running.current(lab.rooms)
    titles = [slot.games[0].title for slot in agenda.slots if slot.games]
    changed = agendas.played_next(agenda, len(agenda.slots) - 1)
    assert [slot.games[0].title for slot in changed.slots if slot.games] == [titles[-1], *titles[:-1]]
    assert changed.next_slot.games[0].title == titles[-1]


def test_the_run_sheet_has_every_game_and_keeps_names_as_text(lab, blank):
    enrol(lab, ["<b>Zed"])
    plan(lab, blank, minutes=90)
    agenda = agendas.load(lab.store)
    sheet = run_sheet(agenda, running.names_in(lab.store, agenda), str)
    assert sheet.count("☐") == len(agenda.slots) and sheet.count("Break") == 2
    assert "&lt;b&gt;Zed" in sheet and "<b>Zed" not in sheet


def play_a_round(lab):
    for phone in lab.phones.values():
        if phone.screen.template == "prompt":
            phone.do("word", next(_WORDS), ms=500)


def end_all(lab):
    for game in lab.desk.games():
        if not game.state.result:
            game.do(c.End())


def test_phones_go_to_tables_and_come_back(lab, blank):
    plan(lab, blank, venue="room", room_size=4)
    running.start_next(lab.rooms, 0, wait_for_phones=True)
    main = lab.rooms.hosted()
    for name in NAMES[:7]:
        lab.phone(name).do("join", name=name, code=main.code)
    assert "Not here yet: Hal" in lab.laptop.text and "start" not in lab.laptop.screen.actions
    lab.phone("Hal").do("join", name="Hal", code=main.code)
    lab.laptop.do("next_game")
    assert len(lab.rooms.tables()) == 4  # The warm-up, in pairs.
    end_all(lab)
    lab.laptop.do("next_game")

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
    people = plan(lab, blank, new=False, venue="room")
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


def test_a_player_whose_phone_locks_while_she_waits_stays_in_the_plan(lab, blank):
    begin_on_phones(lab, blank)
    for room in lab.rooms.open.values():
        if game := lab.rooms.game_of(room):
            game.do(c.End())
    before = running.current(lab.rooms).slots
    lab.wait(100, silent=["Ana"])
    assert running.current(lab.rooms).slots == before and "Ana" not in lab.laptop.screen.plan.awaited
    lab.laptop.do("next_game")
    assert any("Ana" in game.names for game in lab.desk.games() if not game.state.result)


def test_next_game_in_set_up_asks_before_it_cuts_off_ratings(lab, blank):
    plan(lab, blank, new=False, venue="room")
    _, phones = lab.host("points", 3)
    for phone in phones:
        phone.do("word", "sames", 1000)
    lab.wait(0.25)
    lab.laptop.do("end").do("ratings").do("close")
    page = open_page(lab.store, "play", rooms=lab.rooms)
    assert "Next game" not in [button.label for button in page.button] and "Ana, Bo and Cy" in text_of(page)
    press(page, "Start it anyway")
    assert lab.desk.showing


def test_a_rating_redraws_the_laptop_and_no_other_phone(lab, blank):
    plan(lab, blank, new=False, venue="room")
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


def test_a_decided_question_is_played_as_decided_and_planned_for_only_if_pinned(lab):
    plan(lab, newer_briefing(lab.store, None), venue="slips")
    assert newer_briefing(lab.store, agendas.load(lab.store)) is None
    decisions.record(
        lab.store, Decision(card="quota", modes="elimination", setting="quota", value="1", statement="One")
    )
    agenda = agendas.briefed(agendas.load(lab.store), newer_briefing(lab.store, agendas.load(lab.store)))
    for pinned in ((), ("quota",)):
        agendas.save(lab.store, running.planned_again(lab.rooms, replace(agenda, pinned=pinned)))
        games = [game for slot in running.current(lab.rooms).slots for game in slot.games]
        assert any("quota" in game.cards for game in games) == bool(pinned)
        assert pinned or {game.settings.get("quota") for game in games if game.mode == "elimination"} == {1}
    ahead = outlook(lab.store)
    assert ahead.planned and ahead.games == games and "leavers" in [each.card for each in ahead.open]


def test_shared_rounds_are_planned_in_place_of_the_race_once_that_is_decided(lab):
    decisions.record(lab.store, Decision(card="duos_structure", modes="duos", value='"shared"', statement="Shared"))
    plan(lab, newer_briefing(lab.store, None), minutes=120)
    modes = {game.mode for slot in agendas.load(lab.store).slots for game in slot.games}
    assert modes & {"duos", "shared_duos"} == {"shared_duos"}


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
    assert "open questions" in str([each.label for each in page.expander]) and "A warm-up" in text
    assert any(r"\*\*Ana\*\*" in each.value for each in page.markdown)
    labelled(page.multiselect, "Pinned").set_value(["odd_one_out"])
    assert "Odd One Out" in text_of(press(page, "Update the plan"))

    page = open_page(lab.store, "play", rooms=lab.rooms)
    assert "Evening 1 of 3" in text_of(page)
    here = labelled(page.button_group, "Untick")
    others = here.value[1:]
    press(run(here.set_value(others)), "Next game")
    assert set(people_of(lab.desk.shown_game())) < set(others)

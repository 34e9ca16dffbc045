"""Decisions are the defaults wherever people play, and in Try's simulations."""

import pytest

from meld_lab.decisions.deciding import reopen
from meld_lab.simulation import sweep
from meld_lab.store.decisions import record, standing
from meld_lab.store.tables import Decision
from tests.decisions.evenings import board_of, decided
from tests.support.games import NAMES
from tests.support.lab import Lab
from tests.support.pages import labelled, open_page, press, run, text_of
from tests.ui.test_set_up_page import FIVE, play_page, seats, start, type_names

QUOTAS = {size: 1 if size < 5 else 3 for size in range(4, 11)}


@pytest.fixture
def lab(store, monkeypatch):
    monkeypatch.setattr("meld_lab.ui.set_up._outlook", lambda *_: None)  # It is slow.
    return Lab(store)


def test_play_follows_a_new_decision_and_the_size_seated_with_the_written_rules_a_press_away(lab):
    page = type_names(play_page(lab, "elimination"), ", ".join(FIVE))
    run(labelled(page.number_input, "Quota").set_value(1))
    run(labelled(page.number_input, "Round Timer").set_value(33))
    found = board_of(lab.store)
    decided(lab.store, "quota", QUOTAS, found=found)
    decided(lab.store, "accents", "ignore", found=found)

    def played(page):
        settings = start(lab, page)[1].settings
        return settings["quota"], settings["accents"], settings["round_seconds"]

    assert played(play_page(lab)) == played(run(page)) == (3, "ignore", 33)  # A new tab, and the open one.
    assert "Decided: Eliminate 1 player a Stage with 4 players, 3 with 5" in text_of(page)
    assert played(run(seats(page).set_value(seats(page).value[:4]))) == (1, "ignore", 33)
    assert played(press(page, "Written rules")) == (2, "count", 20)
    assert played(press(page, "Decided defaults")) == (1, "ignore", 20)
    assert played(run(labelled(page.number_input, "Quota").set_value(2))) == (2, "ignore", 20)
    reopen(lab.store, standing(lab.store)["accents"])
    assert played(run(page)) == (2, "count", 20)


def test_rooms_take_the_decisions_for_as_many_as_join(lab):
    found = board_of(lab.store)
    decided(lab.store, "quota", QUOTAS, found=found)
    decided(lab.store, "classic_length", (20, 0), found=found)
    page = run(labelled(play_page(lab, "elimination").segmented_control, "Play on").set_value("room"))
    assert labelled(page.number_input, "Quota").value == 3
    press(page, "Open the room")
    room = lab.rooms.hosted()
    for name in NAMES[:4]:
        lab.phone(name).do("join", name=name, code=room.code)
    lab.rooms.start(room)
    assert lab.rooms.game_of(room).state.setup.settings["quota"] == 1

    lab.phone("Xan").do("invite", name="Xan", mode="classic_pair", theme="")
    own = lab.rooms.room_of("phone-Xan")
    lab.phone("Yul").do("join", name="Yul", code=own.code)
    assert lab.rooms.game_of(own).state.setup.settings["round_cap"] == 20


def test_the_simulator_page_sweeps_on_the_decided_defaults_or_the_written_ones(store, monkeypatch):
    decided(store, "game_length", {size: size for size in range(2, 11)})
    played, simulate = set(), sweep.simulate

    def watched(mode, size, games, seed, settings, *rest, **named):
        played.add((size, settings["game_minutes"]))
        return simulate(mode, size, 2, seed, settings | {"target": 5}, *rest, **named)

    monkeypatch.setattr(sweep, "simulate", watched)
    monkeypatch.setattr("meld_lab.simulation.workers.FEWEST_GAMES", 10_000)  # No other process is watched.
    press(open_page(store, "try"), "Simulate")
    assert played == {(4, 4), (6, 6), (10, 10)}


def test_a_decided_target_is_announced_only_for_a_game_that_has_one(lab):
    target = Decision(
        card="target", action="decided", modes="points", setting="target", value="25", statement="Play to 25"
    )
    record(lab.store, target)
    page = play_page(lab, "points")
    assert "Play to 25" not in text_of(page) and "no effect" in text_of(page)
    assert "Decided: Play to 25" in text_of(run(labelled(page.selectbox, "Ending").set_value("target")))
    assert start(lab, page)[1].settings["target"] == 25

"""Start plays exactly what set-up shows."""

import time

import pytest
import streamlit as st

from meld_engine.modes.points import Points
from meld_engine.registry import MODES, defaults_of
from meld_engine.settings import Setting
from meld_lab.store import experiments, housekeeping, presets, roster
from meld_lab.ui import settings_form
from tests.support.games import enrolled
from tests.support.lab import Lab
from tests.support.pages import ROSTER_TAB, labelled, open_page, press, run, text_of, visit

FIVE = ["Ana", "Bo", "Cy", "Dee", "Eli"]


@pytest.fixture
def lab(store, monkeypatch):
    monkeypatch.setattr("meld_lab.simulation.table_time.minutes_at_the_table", lambda *_: (1, 2))  # It is slow.
    return Lab(store)


def play_page(lab, mode=None, **options):
    page = open_page(lab.store, "play", rooms=lab.rooms, **options)
    return pick_mode(page, mode) if mode else page


def pick_mode(page, mode):
    return run(labelled(page.pills, "Mode").set_value(mode))


def seats(page):
    return labelled(page.multiselect, "Players")


def seated(lab, page):
    return roster.names_of(lab.store, seats(page).value)


def type_names(page, text):
    labelled(page.text_area, "Add players").set_value(text)
    return page


def start(lab, page):
    """The names and the set-up of the game that Start begins."""
    press(page, "Start")
    assert lab.desk.showing, text_of(page)
    game = lab.desk.game(lab.desk.showing.name)
    lab.desk.show(None)
    run(page)
    return game.names, game.state.setup


def refusal(lab, page):
    press(page, "Start")
    assert lab.desk.showing is None
    return text_of(page)


def on_roster(store):
    return [player.name for player in roster.roster(store, roster.current_playtest(store).id)]


def test_a_first_visit_needs_one_click_and_says_how_long_the_game_will_take(store):
    lab = Lab(store)
    page = play_page(lab)
    assert "at the table with 2 players (simulated)" in text_of(page)
    assert start(lab, page)[0] == ["Player 1", "Player 2"]


def test_the_roster_stays_seated_over_a_visit_to_playtest_and_changes_of_mode(lab):
    enrolled(lab.store, FIVE)
    page = visit(visit(play_page(lab), "plan", view=ROSTER_TAB), "play")
    assert seated(lab, page) == FIVE[:2]
    for mode, expected in (("points", FIVE), ("duos", FIVE[:4]), ("triangles", FIVE[:3]), ("classic_pair", FIVE[:2])):
        assert seated(lab, pick_mode(page, mode)) == expected
    assert start(lab, page)[0] == FIVE[:2]


def test_players_picked_by_hand_survive_a_look_at_a_smaller_mode(lab):
    ana, bo, cy, _, eli = enrolled(lab.store, FIVE)
    page = run(seats(play_page(lab, "points")).set_value([eli, cy, ana, bo]))
    assert seated(lab, pick_mode(page, "classic_pair")) == ["Eli", "Cy"]
    assert start(lab, pick_mode(page, "elimination"))[0] == ["Eli", "Cy", "Ana", "Bo"]


def test_guests_play_once_the_seats_are_cleared_and_an_ai_takes_a_seat_of_the_roster(lab):
    enrolled(lab.store, FIVE)
    page = play_page(lab)
    assert seated(lab, run(labelled(page.number_input, "AI partners").set_value(1))) == ["Ana"]
    assert start(lab, run(seats(page).set_value([])))[0] == ["Player 1", "AI 1"]


def test_last_evenings_people_and_those_taken_off_the_roster_are_not_seated(lab):
    ana, bo, cy = enrolled(lab.store, FIVE[:3])
    page = run(seats(play_page(lab, "points")).set_value([cy, bo, ana]))
    labelled(visit(page, "plan", view=ROSTER_TAB).pills, "Roster").set_value([bo])
    assert start(lab, visit(press(page, "Take off the roster"), "play"))[0] == ["Cy", "Ana"]
    assert on_roster(lab.store) == ["Ana", "Cy"]
    labelled(visit(page, "plan", view=ROSTER_TAB).text_input, "Name").set_value("Second")
    press(page, "Start a new playtest")
    assert start(lab, pick_mode(visit(page, "play"), "classic_pair"))[0] == ["Player 1", "Player 2"]
    assert on_roster(lab.store) == []


def test_start_is_refused_once_if_another_window_has_changed_who_would_play(lab):
    ana, *_ = enrolled(lab.store, FIVE)
    page = play_page(lab)
    roster.remove_from_roster(lab.store, roster.current_playtest(lab.store).id, ana)
    assert "The roster was changed in another window" in refusal(lab, page)
    assert start(lab, page)[0] == ["Bo", "Cy"]


def test_after_a_rename_a_link_or_an_erasure_the_old_name_is_neither_shown_nor_stored(lab):
    store = lab.store
    ids = jon, john, will, zed, _ = enrolled(store, ["Jon", "John", "Will", "Zed", "Bo"])
    page = visit(run(seats(play_page(lab, "points")).set_value(ids[::-1])), "plan", view=ROSTER_TAB)
    housekeeping.rename_player(store, zed, "Zoe")
    housekeeping.link_players(store, jon, john)
    housekeeping.erase_player(store, will)
    assert seats(visit(page, "play")).options == ["Bo", "John", "Zoe"]
    assert start(lab, page)[0] == ["Bo", "Zoe", "John"]
    assert not {"Will", "Zed"} & {person.name for person in roster.people(store)}
    assert "Zoe" not in str(store.fetch("FROM preferences"))


def test_a_typed_name_seats_just_that_person_entered_or_not(lab):
    enrolled(lab.store, ["Daniel", "Bo"])
    page = run(seats(play_page(lab, "points")).set_value([]))
    assert seated(lab, run(type_names(page, "Dan\n"))) == ["Dan"]
    assert "Dan is already seated" in text_of(run(type_names(page, "dan")))
    assert "at most 40 characters" in refusal(lab, type_names(page, "x" * 41))
    assert start(lab, type_names(page, "bo, Cat"))[0] == ["Dan", "Bo", "Cat"]


@pytest.mark.parametrize("typed", [3, 101, 7.5])
def test_a_number_out_of_range_is_refused_by_its_label(lab, typed):
    page = play_page(lab, "points")
    run(labelled(page.selectbox, "Ending").set_value("target"))
    labelled(page.number_input, "Target").set_value(typed)
    assert f"Not started. Target (points) must be a whole number from 5 to 100, not {typed}." in refusal(lab, page)
    run(labelled(page.selectbox, "Ending").set_value("timer"))
    labelled(page.number_input, "AI seats").set_value(-1)
    assert "AI seats must be a whole number from 0 to" in refusal(lab, page)
    labelled(page.number_input, "AI seats").set_value(0)
    assert start(lab, page)[1].settings == defaults_of("points")


def test_the_draft_survives_another_page_another_mode_a_game_a_reload_and_a_restart(lab):
    ana, _, cy, *_ = enrolled(lab.store, FIVE)
    page = play_page(lab, "points")
    run(seats(page).set_value([cy, ana]))
    run(labelled(page.number_input, "Round Timer").set_value(9))
    run(labelled(page.checkbox, "Hide Reveals").uncheck())
    run(labelled(page.text_input, "Theme").set_value("food"))
    first = start(lab, pick_mode(pick_mode(visit(visit(page, "plan", view=ROSTER_TAB), "play"), "duos"), "points"))
    lab.restart()
    for names, setup in (first, start(lab, play_page(lab))):
        assert (names, setup.mode, setup.hide_reveals) == (["Cy", "Ana"], "points", False)
        assert setup.settings == defaults_of("points") | {"round_seconds": 9, "theme": "food"}


def test_a_preset_names_a_game_only_while_its_settings_are_on_show(lab):
    presets.save_preset(lab.store, "points", "Quick", {"round_seconds": 8})

    def played(page):
        press(page, "Start")
        game = lab.desk.game(lab.desk.showing.name)
        lab.desk.show(None)
        run(page)
        return game.row.preset, game.state.setup.settings["round_seconds"]

    page = play_page(lab, "points")
    labelled(page.selectbox, "Preset").set_value("Quick")  # Start comes before the page is drawn again.
    assert played(page) == played(page) == played(play_page(lab)) == ("Quick", 8)
    labelled(page.number_input, "Round Timer").set_value(9)
    assert played(page) == (None, 9)
    labelled(page.text_input, "Preset name").set_value("Quick")
    assert "has other settings" in text_of(press(page, "Save"))
    labelled(page.checkbox, "Replace").check()
    assert played(press(page, "Save")) == ("Quick", 9)
    labelled(page.selectbox, "Preset").set_value("")
    assert played(page) == (None, 20)


def test_a_comparison_begun_in_another_window_is_shown_before_it_is_played(lab):
    page = play_page(lab, "points")
    arms = [presets.save_preset(lab.store, "points", name, {"round_seconds": 8 + len(name)}) for name in ("A", "BB")]
    experiments.start_experiment(lab.store, *arms)
    assert "A/B comparison was changed in another window" in refusal(lab, page)
    assert start(lab, page)[1].settings["round_seconds"] in (9, 10)
    run(labelled(page.toggle, "Play the A/B").set_value(False))
    assert start(lab, play_page(lab))[1].settings["round_seconds"] == 20


def test_every_mode_starts_with_its_defaults(lab):
    page = play_page(lab)
    for mode in MODES:
        setup = start(lab, pick_mode(page, mode))[1]
        assert (setup.mode, setup.settings) == (mode, defaults_of(mode))


def test_the_room_is_opened_again_for_its_phones_and_its_game_ends_only_when_the_button_says_so(lab):
    page = play_page(lab, "points")
    press(run(labelled(page.segmented_control, "Play on").set_value("room")), "Open the room")
    room = lab.rooms.hosted()
    for name in FIVE[:2]:
        lab.phone(name).do("join", name=name, code=room.code)
    lab.desk.show(None)
    run(page)
    lab.rooms.start(room)  # In another window.
    game = lab.rooms.game_of(room)
    assert game.state.result is None and labelled(press(page, "Open the room").button, "End the room's game")
    assert page.button[0].label.startswith("Go on with room")
    assert game.state.result is None
    press(page, "End the room's game")
    assert game.state.result and list(lab.rooms.open.values()) == [room] and len(room.members) == 2


def fold(page):
    return labelled(page.expander, "House rules")


def test_house_rules_sit_behind_one_fold_and_those_that_are_on_are_badges(lab):
    page = play_page(lab, "points")
    assert "badge" not in text_of(page)
    run(fold(page).selectbox(key="set_up_points_group_score_0").set_value("flat"))
    run(fold(page).selectbox(key="set_up_points_matching_0").set_value("forms"))
    assert text_of(page).count(":violet-badge[") == 2 and not fold(page).markdown
    labelled(page.text_input, "Preset name").set_value("Loose")
    chosen = defaults_of("points") | {"group_score": "flat", "matching": "forms"}
    assert start(lab, press(page, "Save"))[1].settings == presets.presets(lab.store, "points")[0].settings == chosen
    assert labelled(visit(page, "plan", view=ROSTER_TAB).checkbox, "Points: Loose").label.count(":violet-badge[") == 2


def test_a_theme_without_a_list_cannot_be_checked_by_list_in_a_room_either(lab):
    page = run(labelled(play_page(lab).text_input, "Theme").set_value("things in a kitchen"))
    run(labelled(fold(page).selectbox, "Theme check").set_value("list"))
    run(labelled(page.segmented_control, "Play on").set_value("room"))
    assert "has no list of words" in text_of(press(page, "Open the room")) and not lab.rooms.open
    run(labelled(page.text_input, "Theme").set_value(""))
    press(page, "Open the room")
    assert lab.rooms.hosted().setup.settings == defaults_of("classic_pair")


def test_a_new_setting_needs_only_its_declaration(lab, monkeypatch):
    class Doubled(Points):
        name, title = "doubled", "Doubled"
        settings = (
            *Points.settings,
            Setting("multiplier", "Multiplier", 1, "Of every score.", (1, 3), house_rule=True),
        )

    monkeypatch.setitem(MODES, "doubled", Doubled())
    page = run(labelled(fold(play_page(lab, "doubled")).number_input, "Multiplier").set_value(2))
    assert ":violet-badge[Multiplier: 2]" in text_of(page)
    assert start(lab, page)[1].settings["multiplier"] == 2
    monkeypatch.delitem(MODES, "doubled")
    assert start(lab, play_page(lab))[1].mode == "classic_pair"


def test_settings_outlast_a_run_that_the_next_click_cuts_short(lab, monkeypatch):
    page = play_page(lab, "points")
    labelled(page.text_input, "Theme").set_value("food")
    labelled(page.number_input, "Round Timer").set_value(33)
    draw = settings_form._list_box

    def cut_short(*_):
        monkeypatch.setattr(settings_form, "_list_box", draw)
        st.rerun()

    monkeypatch.setattr(settings_form, "_list_box", cut_short)
    settings = start(lab, run(page))[1].settings
    assert (settings["theme"], settings["round_seconds"]) == ("food", 33)


def test_picking_a_preset_keeps_its_box_and_an_edit_clears_it(lab):
    presets.save_preset(lab.store, "points", "Quick", {"round_seconds": 8})
    page = play_page(lab, "points")
    key = labelled(page.selectbox, "Preset").key  # A browser replaces a box whose key changes, and loses the focus.
    for name, seconds in (("Quick", 8), ("", 20), ("Quick", 8)):
        page = run(labelled(page.selectbox, "Preset").set_value(name))
        assert labelled(page.selectbox, "Preset").key == key
        assert labelled(page.number_input, "Round Timer").value == seconds
    page = run(labelled(page.number_input, "Round Timer").set_value(9))
    assert labelled(page.selectbox, "Preset").value is None


def test_a_preset_can_be_taken_back_before_the_page_has_drawn_it(lab, monkeypatch):
    presets.save_preset(lab.store, "points", "Quick", {"round_seconds": 8})
    page = play_page(lab, "points")
    box, draw = labelled(page.selectbox, "Preset"), settings_form._list_box

    def pick_the_defaults(*_):
        monkeypatch.setattr(settings_form, "_list_box", draw)
        st.session_state[box.key] = ""
        st.rerun()

    monkeypatch.setattr(settings_form, "_list_box", pick_the_defaults)
    assert start(lab, run(box.set_value("Quick")))[1].settings["round_seconds"] == 20


def test_someone_who_has_left_is_not_seated_again_unless_picked(lab):
    lab.sleep(time.time(), clock_runs=False)
    people = enrolled(lab.store, FIVE)
    page = play_page(lab, "points")
    press(page, "Start")
    lab.laptop.do("leave", 1).do("end").do("close")
    assert seated(lab, run(page)) == seated(lab, play_page(lab)) == ["Ana", "Cy", "Dee", "Eli"]
    assert seated(lab, pick_mode(page, "classic_pair")) == ["Ana", "Cy"]
    run(seats(page).set_value(people[:2]))
    assert start(lab, run(page))[0] == ["Ana", "Bo"]

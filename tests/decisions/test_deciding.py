"""Deciding, reopening, and the rulebook that follows."""

import json
import lzma
from datetime import date
from pathlib import Path

import duckdb
import pytest

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_engine.registry import MODES, checked_settings, defaults_of, written_modes
from meld_lab.decisions import render
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.deciding import accept, reopen, review
from meld_lab.decisions.demo import add_demo
from meld_lab.decisions.reports import decisions as report
from meld_lab.store import decisions, housekeeping
from meld_lab.store.database import Store
from meld_lab.store.imports import undo_import
from meld_lab.store.names import erased_name
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.simulated import remove_games
from tests.decisions.evenings import board_of, decided, evening, group, played, rate
from tests.decisions.friends import Friends, store_games
from tests.decisions.truth import Truth
from tests.support.exchange import exported, import_content, one_table, rows
from tests.support.games import enrolled
from tests.support.pages import labelled, open_page, press, run, text_of

WRITTEN = {mode: defaults_of(mode) for mode in MODES}


def test_a_decision_keeps_its_evidence_is_contradicted_later_and_keeps_its_history_when_reopened(store):
    players = group(store, 1, 6)
    evening(store, players, median=12, games=1)
    decided(store, "round_timer", 20, reason="Short and sharp.")
    finding = board_of(store).finding("round_timer")
    first = finding.decision
    assert (first.statement, first.basis, first.day) == ("Give 20 seconds a Round", "judgement", date.today())
    assert "1 game by 6 people" in first.evidence and (first.support, finding.contradicted) == ("open", False)

    evening(store, players, median=16, seed=1)
    found = board_of(store)
    finding = found.finding("round_timer")
    assert finding.contradicted and finding.decision.evidence == first.evidence
    assert "Later games contradict" in render.row_html(finding)
    assert "Later games contradict" in report(found)["remarks"][0]

    decided(store, "round_timer", 20, reason="We want the pressure.", found=found)
    finding = board_of(store).finding("round_timer")
    assert not finding.contradicted and "against what the games showed" in render.card_html(finding)

    decided(store, "round_timer", 45, found=found)
    decided(store, "round_timer", 45, found=found)  # A double click.
    assert decisions.decided_defaults(store, "duos", 4)["round_seconds"] == 45
    reopen(store, decisions.standing(store)["round_timer"], "Try phones first.")
    finding = board_of(store).finding("round_timer")
    assert [(each.action, each.value) for each in finding.history] == [
        *[("decided", value) for value in ("20", "20", "45")],
        ("reopened", "45"),
    ]
    assert (finding.decision, finding.current) == (None, 20)
    assert decisions.decided_defaults(store, "duos", 4) == defaults_of("duos")


def test_every_setting_can_be_decided_at_any_legal_value_and_then_played(store):
    owners = {(mode, each.name) for card in CARDS for mode in card.modes for each in card.sets.values()}
    assert owners == {
        (mode, each.name)
        for mode, rules in written_modes().items()
        for each in rules.settings
        if not each.chooses_words
    }
    chosen = {"classic_length": (10, 7), "stalemate_cap": 7, "theme": "table", "setting:theme": "food"}
    for card, value in (chosen | {"setting:odd_one_out": "bonus", "odd_one_out": "replace"}).items():
        decided(store, card, value)
    assert not any(each.fault for each in board_of(store).findings)
    defaults = {
        (mode, size): decisions.decided_defaults(store, mode, size) for mode in MODES for size in MODES[mode].players
    }
    assert all(checked_settings(mode, size, own) == own for (mode, size), own in defaults.items())
    assert [defaults["classic_pair", 2][name] for name in ("round_cap", "rescue_after", "theme")] == [10, 7, "food"]
    assert [defaults["points", size]["odd_one_out"] for size in (2, 3)] == ["off", "bonus"]
    reopen(store, decisions.standing(store)["classic_length"])
    assert decisions.decided_defaults(store, "classic_pair", 2)["rescue_after"] == 0


def test_one_review_accepts_what_is_safe_and_judges_the_numbers_under_it(store):
    friends = Friends(3, 8, matching=1.2, seconds=6, tastes={("group_score", "flat"): 1.5})
    store_games(store, friends.evenings([[("points", {}), ("points", {"group_score": "flat"})] * 2] * 3))
    before = board_of(store)
    with Reader.of(store, Filters()) as reader:
        rows = review(reader)
    assert {"group_score", "points_target"} <= {row.finding.card.name for row in rows if row.changes}
    page = press(open_page(store, "decisions", card="review"), "Accept, and keep")
    accept(store, rows)  # A double click.
    after = board_of(store)
    assert all(len(each.history) == 1 for each in after.findings) and "0 open" in text_of(page)
    shipped = decisions.decided_defaults(store, "points", 8)
    assert shipped["group_score"] == "flat" and shipped["target"] < before.finding("points_target").value_for(8)
    assert 3 <= Truth(friends).minutes_to("points", 8, shipped["target"], "flat") <= 7
    assert after.finding("duos_target").departs and decisions.decided_defaults(store, "duos", 8)["target"] == 7
    assert [after.decisions[card].basis for card in ("points_target", "duos_target")] == ["evidence", "judgement"]


def test_a_review_brings_no_proposal_into_the_game(store):
    players = group(store, 1, 6)
    for mode, fun in [("duos", 2), ("shared_duos", 5)] * 3:
        rate(store, played(store, mode, players, then=[c.End()]), players, fun=fun)
    assert all(board_of(store).finding(card).safe_change for card in ("mode:shared_duos", "duos_structure"))
    press(open_page(store, "decisions", card="review"), "Accept, and keep")
    assert {each.card.name for each in board_of(store).findings if not each.decision} == {
        "mode:shared_duos",
        "duos_structure",
    }


def test_the_boxes_follow_a_new_aim(store):
    page = open_page(store, "decisions", card="points_target")
    before = labelled(page.number_input, "6 players").value
    labelled(page.number_input, "At least").set_value(10)
    labelled(page.number_input, "At most").set_value(20)
    press(press(page, "Save the aim"), "Decide")
    assert decisions.standing(store)["points_target"].value_for(6) > 2 * before


def test_games_under_a_decided_house_rule_still_count_for_other_cards(store):
    evening(store, group(store, 1, 4), median=3, games=1, matching="forms")
    found = board_of(store)
    assert found.finding("round_timer").basis.games == 0
    decided(store, "matching", "forms", found=found)
    assert board_of(store).finding("round_timer").basis.games == 1


def test_what_cannot_be_played_is_refused(store):
    found = board_of(store)
    for card, value, reason, message in (
        ("quota", 4, "x", "from 1 to 3"),
        ("quota", None, "x", "whole number"),
        ("quota", {4: 1}, "x", "one for each room size"),
        ("ending", "never", "x", "one of timer"),
        ("classic_length", 10, "x", "each of its settings"),
        ("odd_one_out", "off", "x", "no such choice"),
        ("quota", 1, "x" * 2001, "at most 2,000"),
    ):
        with pytest.raises(MeldError, match=message):
            decided(store, card, value, reason=reason, found=found)
    assert not decisions.standing(store)


def test_values_adopted_in_the_first_release_become_decisions(store, tmp_path):
    old = tmp_path / "old.duckdb"
    old.write_bytes(
        lzma.decompress((Path(__file__).parents[1] / "frozen/format-1-events-1/database.duckdb.xz").read_bytes())
    )
    aims = {
        "quota": {"low": 1, "high": 4, "judged": 1},
        "game_length": {"low": 0.5, "high": 2.5, "judged": 3},
        "round_timer": {"low": None, "high": 0.1, "judged": None},
    }
    with duckdb.connect(old) as connection:
        connection.execute("INSERT OR REPLACE INTO preferences VALUES ('aims', ?)", [json.dumps(aims)])
    decided(store, "quota", 3)
    for _ in range(2):  # Merged, they come once, and give way to a decision that was made here.
        import_content(store, old.read_bytes(), "copy.duckdb")
    assert len(one_table(store, "decisions")) == 4 and decisions.standing(store)["quota"].value == "3"
    with Store(old) as upgraded:
        found = board_of(upgraded)
        values = {card: each.value_for(None) for card, each in found.decisions.items()}
        assert values == {"quota": 1, "game_length": 3, "duos_length": 3}
        for card, each in found.decisions.items():
            own = found.finding(card).card
            assert (each.statement, each.modes.split(), each.setting) == (own.say(values[card]), own.modes, own.setting)
        assert decisions.decided_defaults(upgraded, "elimination", 6)["quota"] == 1
        assert found.finding("round_timer").aim.high == 0.1
        assert "adopted in an earlier release" in render.card_html(found.finding("quota"))


def test_decisions_travel_without_names_and_an_edited_one_is_refused(store, tmp_path):
    (priya,) = enrolled(store, ["Priya"])
    decided(store, "quota", 1, reason="Priya was out at once.")
    assert "Priya" not in one_table(store, "decisions", pseudonyms=True)[0]["reason"]
    with Store(tmp_path / "other.duckdb") as other:
        import_content(other, exported(store))
        assert decisions.standing(other)["quota"].model_dump() == decisions.standing(store)["quota"].model_dump()
        undo_import(other)
        assert not decisions.standing(other)
        with store.transaction() as tx:
            tx.duck.execute("UPDATE decisions SET value = '9'")
        with pytest.raises(MeldError, match="Row 2 of the table decisions"):
            import_content(other, exported(store))
    housekeeping.erase_player(store, priya)
    assert decisions.standing(store)["quota"].reason == f"{erased_name(priya)} was out at once."


def test_a_card_is_decided_by_room_size_and_reopened_on_the_board(store):
    page = open_page(store, "decisions", card="points_target")
    labelled(page.number_input, "4 players").set_value(4)
    assert "from 5 to 100" in press(page, "Decide").error[0].value
    labelled(page.number_input, "4 players").set_value(11)
    labelled(page.text_input, "Reason").set_value("Small rooms drag.")
    press(page, "Decide")
    standing = decisions.standing(store)["points_target"]
    assert list(standing.sizes) == list(range(2, 11))
    assert (standing.value_for(4), standing.reason) == (11, "Small rooms drag.")
    press(run(page), "Reopen")
    assert not decisions.standing(store)


def test_the_demos_decisions_are_marked_change_no_default_and_go_with_it(store, monkeypatch):
    monkeypatch.setattr("meld_lab.simulation.demo._ROOM_SIZES", (4,))
    add_demo(store)
    demo = board_of(store, simulated=True)
    assert set(demo.decisions) == {"round_timer", "points_target", "quota"} and len(demo.finding("ending").history) == 2
    safe = [each for each in demo.findings if each.settled and not each.decision]
    assert safe and all("(simulated)" in render.row_html(each) for each in safe)
    page = press(open_page(store, "decisions", card="quota"), "Reopen")
    labelled(page.number_input, "At most").set_value(9)
    press(page, "Save the aim")
    assert [board_of(store, simulated=each).finding("quota").aim.high for each in (True, False)] == [9, 4]
    assert "quota" not in board_of(store, simulated=True).decisions
    assert not board_of(store).decisions and decisions.decided_defaults(store, "points", 4) == WRITTEN["points"]
    assert not one_table(store, "decisions", Filters()) and len(one_table(store, "decisions")) == 6
    remove_games(store, "demo")
    assert not rows(store, "FROM decisions")

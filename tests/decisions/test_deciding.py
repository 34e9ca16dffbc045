"""Deciding, reopening, and the rulebook that follows."""

import json
import lzma
import re
from datetime import date
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from meld_engine.errors import MeldError
from meld_engine.registry import MODES, checked_settings, defaults_of
from meld_lab.cli import meld
from meld_lab.decisions import render, rulebook
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.deciding import reopen, sizes_of
from meld_lab.decisions.demo import add_demo
from meld_lab.decisions.reports import decisions as report
from meld_lab.decisions.reports import recommendations
from meld_lab.store import decisions, housekeeping
from meld_lab.store.database import Store
from meld_lab.store.imports import undo_import
from meld_lab.store.names import erased_name, pseudonym
from meld_lab.store.reader import Filters
from meld_lab.store.simulated import remove_games
from tests.decisions.evenings import board_of, decided, evening, group
from tests.support.exchange import exported, import_content, one_table, rows
from tests.support.games import enrolled
from tests.support.pages import labelled, open_page, press, run

TARGETS = {size: 10 if size < 5 else 3 * size for size in range(2, 11)}
WRITTEN = {mode: defaults_of(mode) for mode in MODES}


def command(database, out):
    return CliRunner().invoke(meld, ["rulebook", "--out", str(out), "--db", str(database)])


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
    assert "Later games contradict" in render.rulebook_file(found)
    assert "Later games contradict" in report(found)["remarks"][0]

    decided(store, "round_timer", 20, reason="We want the pressure.", found=found)
    finding = board_of(store).finding("round_timer")
    assert not finding.contradicted and "against what the games had settled" in render.card_html(finding)

    decided(store, "round_timer", 45, "evidence", "", found)
    decided(store, "round_timer", 45, "evidence", "", found)  # A double click.
    assert decisions.decided_defaults(store, "duos", 4)["round_seconds"] == 45
    reopen(store, decisions.standing(store)["round_timer"], "Try phones first.")
    finding = board_of(store).finding("round_timer")
    assert [(each.action, each.value) for each in finding.history] == [
        *[("decided", value) for value in ("20", "20", "45")],
        ("reopened", "45"),
    ]
    assert (finding.decision, finding.current) == (None, 20)
    assert decisions.decided_defaults(store, "duos", 4) == defaults_of("duos")


def test_every_card_can_be_decided_and_the_result_played(store):
    found = board_of(store)
    for finding in found.findings:
        card = finding.card
        decided(
            store, card.name, card.values[-1] if isinstance(card, NumberCard) else card.alternatives[0], found=found
        )
    after = board_of(store)
    assert len(after.decisions) == len(found.findings) and not any(each.fault for each in after.findings)
    modes = json.loads(rulebook.as_json(after.decisions))["modes"]
    for mode, rules in MODES.items():
        assert checked_settings(mode, rules.players[-1], modes[mode]) == modes[mode]
    assert (modes["points"]["odd_one_out"], modes["points"]["theme"]) == ("off", None)  # Bonus is for when it is on.
    assert "Off; Bonus when it is on" in render.rulebook_file(after)
    assert (modes["points"]["target"], modes["duos"]["target"], modes["shared_duos"]["target"]) == (100, 30, 30)
    assert {name for item in rulebook.SECTION_13 for name in item.cards} <= {card.name for card in CARDS}


def test_games_under_a_decided_house_rule_still_count_for_other_cards(store):
    evening(store, group(store, 1, 4), median=3, games=1, matching="forms")
    found = board_of(store)
    assert found.finding("round_timer").basis.games == 0
    decided(store, "matching", "forms", found=found)
    assert board_of(store).finding("round_timer").basis.games == 1


def test_what_cannot_be_played_or_has_no_reason_is_refused(store):
    found = board_of(store)
    for card, value, reason, message in (
        ("quota", 4, "x", "from 1 to 3"),
        ("quota", None, "x", "whole number"),
        ("quota", {4: 1}, "x", "one for each room size"),
        ("ending", "never", "x", "no such choice"),
        ("quota", 1, " ", "needs its reason"),
        ("quota", 1, "x" * 2001, "at most 2,000"),
    ):
        with pytest.raises(MeldError, match=message):
            decided(store, card, value, reason=reason, found=found)
    assert not decisions.standing(store)


def test_the_rulebook_files_from_an_empty_lab_and_a_decided_one(database, tmp_path):
    as_json, as_html = tmp_path / "rules.json", tmp_path / "rules.HTML"
    assert command(database, as_json).exit_code == 0 and not database.exists()
    assert json.loads(as_json.read_text(encoding="utf-8")) == {"modes": WRITTEN, "by_players": {}}
    for out, message in ((tmp_path / "rules.pdf", ".html file for people"), (tmp_path / "no/r.json", "Cannot use")):
        assert message in (result := command(database, out)).output and result.exit_code == 1

    with Store(database) as store:
        found = board_of(store)
        decided(store, "points_target", TARGETS, found=found)
        decided(store, "quota", 1, reason="<script>alert(1)</script> Zoë", found=found)
        found = board_of(store)
    assert found.finding("points_target").current_for(10) == 30
    shipped = recommendations(found).filter(mode="points", setting="target")
    assert dict(shipped.select("players", "value").rows()) == {size: str(value) for size, value in TARGETS.items()}
    assert command(database, as_json).exit_code == command(database, as_html).exit_code == 0
    changes = {"points": {"target": 18}, "elimination": {"quota": 1}}
    targets = {str(size): {"target": value} for size, value in TARGETS.items()}
    assert json.loads(as_json.read_text(encoding="utf-8")) == {
        "modes": {mode: WRITTEN[mode] | changes.get(rules.base, {}) for mode, rules in MODES.items()},
        "by_players": {mode: targets for mode, rules in MODES.items() if rules.base == "points"},
    }
    html = as_html.read_text(encoding="utf-8")
    assert "10 with 2\N{EN DASH}4 players\n15 with 5 players" in html and "&lt;script&gt;alert(1)" in html
    assert "Decided: Classic opens Round 1 with a Seed" in html and "Accents · <b>Open." in html
    assert all(f"<h3>{item.title}</h3>" in html.replace("&#39;", "'") for item in rulebook.SECTION_13)
    assert not re.search(r"<script|<link|src=|url\(|https?:", html)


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
        assert "adopted in an earlier release" in render.rulebook_file(found)


def test_decisions_travel_without_names_and_an_edited_one_is_refused(store, tmp_path):
    (priya,) = enrolled(store, ["Priya"])
    decided(store, "quota", 1, reason="Priya was out at once.")
    assert one_table(store, "decisions", pseudonyms=True)[0]["reason"] == f"{pseudonym(priya)} was out at once."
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
    assert "Decided on 2026-10-25" in "".join(each.proto.body for each in page.get("html"))
    assert "needs its reason" in press(page, "Decide").error[0].value
    labelled(page.number_input, "4 players").set_value(11)
    labelled(page.text_input, "Reason").set_value("Small rooms drag.")
    press(page, "Decide")
    standing = decisions.standing(store)["points_target"]
    assert list(standing.sizes) == sizes_of(board_of(store).finding("points_target").card)
    assert (standing.value_for(4), standing.reason) == (11, "Small rooms drag.")
    press(run(page), "Reopen")
    assert not decisions.standing(store)


def test_the_demos_decisions_are_marked_change_no_default_and_go_with_it(store, monkeypatch):
    monkeypatch.setattr("meld_lab.simulation.demo._ROOM_SIZES", (4,))
    add_demo(store)
    demo = board_of(store, simulated=True)
    assert set(demo.decisions) == {"round_timer", "points_target", "quota"} and len(demo.finding("ending").history) == 2
    assert "Simulated: these games and decisions" in render.rulebook_file(demo)
    assert json.loads(rulebook.as_json(demo.decisions, demo.demo))["simulated"] is True
    press(open_page(store, "decisions", card="quota"), "Reopen")
    assert "quota" not in board_of(store, simulated=True).decisions
    assert not board_of(store).decisions and decisions.decided_defaults(store, "points", 4) == WRITTEN["points"]
    assert not one_table(store, "decisions", Filters()) and len(one_table(store, "decisions")) == 6
    remove_games(store, "demo")
    assert not rows(store, "FROM decisions")

"""From stored games to best guesses, verdicts, presets and reports."""

import re
from datetime import date

import polars as pl
import pytest
from sqlmodel import select

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_engine.modes.points import Points
from meld_engine.registry import MODES, checked_settings
from meld_lab.catalogue import report_named
from meld_lab.decisions import sample
from meld_lab.decisions.aims import Aim, set_aim, stored_aims
from meld_lab.decisions.board import save_guess, to_try
from meld_lab.decisions.card import NumberCard
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.render import card_html, row_html
from meld_lab.decisions.reports import decisions, recommendations
from meld_lab.store.jobs import reading
from meld_lab.store.presets import presets
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Player
from tests.decisions.evenings import board_of, decided, evening, group, played, rate, spelled, with_ai_seat
from tests.support.games import Table, stored, stored_random_game
from tests.support.pages import labelled, open_page, press


def test_before_any_game_every_card_has_a_best_guess_and_none_is_settled(store):
    found = board_of(store)
    assert decisions(found).is_empty()
    rows = recommendations(found)
    assert rows.columns == ["mode", "setting", "players", "value", "basis", "settled"]
    assert not rows["settled"].any()
    targets = rows.filter(mode="points", setting="target")
    assert targets["players"].to_list() == list(range(2, 11))
    assert set(targets["basis"]) == {"the simulator alone"}
    assert int(targets["value"][2]) < 20 <= int(targets["value"][-1])
    assert rows.filter(mode="duos", setting="round_seconds").select("players", "value").rows() == [(None, "20")]
    assert all(finding.main.value is not None and not finding.fault for finding in found.findings)
    assert len(open_page(store, "decisions").get("html")) > len(found.findings)


@pytest.mark.parametrize("pattern", ["aabc", "aaaaaaaaab"])
def test_one_hurried_round_leaves_the_best_guesses_as_they_were(store, pattern):
    def guesses():
        return recommendations(board_of(store)).select("mode", "setting", "players", "value").rows()

    before = guesses()
    table = Table("points", group(store, 1, len(pattern)))
    table.round(*((word, 0.2) for word in spelled(pattern)))
    table.do(c.End())
    stored(store, table)
    assert guesses() == before


def test_one_evening_finds_a_timer_too_short_and_its_preset_then_proves_itself(store):
    players = group(store, 1, 6)
    evening(store, players, median=18)
    finding = board_of(store).finding("round_timer")
    assert (finding.current, finding.main.against, finding.basis.observations) == (20, True, 270)
    assert not finding.settled and "projected from shorter timers" in finding.obstacle

    save_guess(store, finding, finding.main)
    seconds = presets(store, "points")[0].settings["round_seconds"]
    assert 35 <= seconds <= 90
    assert [preset.name for preset in presets(store, "duos")] == [f"Round Timer: {seconds} seconds"]
    assert finding.next_games[0].settings == {"round_seconds": seconds}

    evening(store, players, median=18, round_seconds=seconds)
    finding = board_of(store).finding("round_timer")
    assert finding.basis.observations == 540 and not finding.obstacle  # More play never shrinks the evidence.
    decided(store, "round_timer", seconds)
    finding = board_of(store).finding("round_timer")
    assert (finding.verdict, finding.main.value, finding.main.settled) == ("keep", seconds, True)
    assert "As written: 20 seconds" in card_html(finding)


def test_one_evening_without_a_miss_keeps_the_timer(store):
    evening(store, group(store, 1, 6), median=3)
    found = board_of(store)
    finding = found.finding("round_timer")
    assert (finding.verdict, finding.main.value) == ("keep", 20)
    assert finding.reading.low < 0.001 and 0.005 < finding.reading.high < 0.05
    assert found.finding("accents").reading is None  # No accent was typed, so there is no evidence.


def test_a_shorter_timer_never_settles_a_longer_and_a_theme_without_refusals_tells_nothing(store):
    evening(store, group(store, 1, 4), median=3, round_seconds=5)
    table = Table("classic_pair", group(store, 1, 2), theme="food")
    table.round("bread", "bread")
    stored(store, table)
    found = board_of(store)
    finding = found.finding("round_timer")
    assert (finding.main.value, finding.verdict) == (20, "not enough data")
    assert "No timed game had 20 seconds" in finding.obstacle
    with pytest.raises(MeldError, match="nothing to save"):
        save_guess(store, finding, finding.main)
    assert found.finding("theme").reading is None


def test_an_edited_aim_changes_the_verdict_for_other_processes_too(store, database):
    evening(store, group(store, 1, 6), median=14)
    set_aim(store, "round_timer", Aim(high=0.8))
    decided(store, "game_length", 4)
    store.close()
    with reading(database, Filters()) as reader:
        rows = report_named("decisions").data(reader)
    assert rows.filter(card="Round Timer").select("verdict", "aim_high").row(0) == ("keep", 0.8)
    length = rows.filter(card="Game length").row(0, named=True)
    assert (length["current"], length["aim_high"]) == ("4 minutes", 12)


@pytest.mark.parametrize("edges", [(None, None), (2, 1), (1, 1), (float("nan"), None)])
def test_an_aim_that_nothing_could_meet_is_refused(edges):
    with pytest.raises(MeldError, match="aim"):
        Aim(*edges)


def test_a_card_stays_open_while_its_aim_is_cleared_saved_and_reset(store):
    page = press(open_page(store, "decisions"), "Points Target")
    labelled(page.number_input, "At most").set_value(None)
    press(page, "Save the aim")
    with Reader.of(store, Filters()) as reader:
        assert stored_aims(reader) == {"points_target": Aim(low=3)}
    assert labelled(page.number_input, "At most").value is None
    assert labelled(press(page, "Reset").number_input, "At most").value == 7
    press(page, "Save as a preset")
    assert presets(store, "points")[0].settings["ending"] == "target"


def test_a_target_out_of_reach_is_lowered_and_a_copy_of_points_feeds_the_same_cards(store, monkeypatch):
    class Copy(Points):
        name = title = "copy"

    monkeypatch.setitem(MODES, "copy", Copy())
    players = group(store, 1)
    for mode in ("points", "copy") * 3:  # The leader has a point a minute.
        played(store, mode, players, *["aab-", "abc-", "abc-", "aba-", "abc-"] * 2, *["abc-"] * 2, "aba-")
    found = board_of(store)
    finding = found.finding("points_target")
    assert (finding.verdict, finding.value_for(4), finding.basis.games) == ("change", 5, 6)
    assert finding.value_for(10) > 10

    def fed(mode):
        return {each.card.name: each.basis.games for each in board_of(store, modes=(mode,)).findings}

    assert fed("copy")["round_timer"] == fed("copy")["game_length"] == 3
    assert fed("copy") == fed("points")


def test_ratings_answer_open_questions_whatever_the_filters_hide(store):
    players = group(store, 1, 6)
    for _ in range(3):
        for mode, settings, fun in [
            ("points", {"odd_one_out": "replace"}, 3),
            ("points", {"odd_one_out": "bonus"}, 5),
            ("duos", {}, 2),
            ("shared_duos", {}, 5),
        ]:
            rate(store, played(store, mode, players, then=[c.End()], **settings), players, fun=fun)
        rate(store, stored(store, with_ai_seat(store, players, odd_one_out="replace")), players, fun=1)
    found = board_of(store)
    rows = (
        decisions(found).head(20).filter(pl.col("verdict") != "not enough data").select("card", "verdict", "change_to")
    )
    assert rows.rows() == [
        ("Replace or Bonus", "change", "Bonus"),
        ("AI seats in Arena", "keep", None),
        ("The Duos structure", "change", "shared Rounds (a proposal)"),
    ]
    assert found.finding("odd_one_out").reading.estimate == pytest.approx(-1.8, abs=0.2)
    assert [game.mode for game in found.finding("duos_structure").next_games] == ["duos", "shared_duos"]


@pytest.mark.parametrize(("fairness", "verdict"), [(2, "change"), (5, "keep")])
def test_the_final_is_judged_by_how_fair_it_feels_beside_a_shared_one(store, fairness, verdict):
    players = group(store, 1)
    for _ in range(3):
        rate(store, played(store, "elimination", players, "aabc", "aa"), players, fairness=fairness)
        rate(store, played(store, "elimination", players, "aabc", "aa", final="shared"), players, fairness=4)
    finding = board_of(store).finding("final")
    assert finding.verdict == verdict and "won 3 of 3 Finals" in finding.remarks[0]


def test_a_house_rule_is_never_pooled_and_gets_its_row_once_played(store):
    played(store, "points", group(store, 1), "aabc", then=[c.End()], repeats="forms")
    found = board_of(store)
    assert [each.card.name for each in found.findings if each.card.title.startswith("House")] == ["repeats"]
    assert found.finding("round_timer").basis.games == 0


def test_a_stalling_pair_gets_a_rescue_once_rescues_are_seen_to_work(store):
    for number in range(12):
        played(store, "classic_pair", group(store, number, 2), *["ab"] * 20, then=[c.End()])
    assert board_of(store).finding("classic_length").main.value == (20, 0)
    for number in range(12):
        played(store, "classic_pair", group(store, number, 2), *["ab"] * 3, "aa", rescue_after=3)
    found = board_of(store)
    assert (found.finding("classic_length").main.value, found.finding("classic_length").verdict) == ((0, 3), "change")
    rows = recommendations(found).filter(mode="classic_pair")
    assert {("round_cap", "0", True), ("rescue_after", "3", True)} <= set(
        rows.select("setting", "value", "settled").rows()
    )


def test_each_mode_is_shipped_reworked_or_cut_beside_its_ratings(store):
    players = group(store, 1, 6)
    for night in range(6):
        game = {"evening": date(2026, 3, 1 + night)}
        for mode, marks in (("duos", [4, 4, 4, 4, 5, 5]), ("elimination", [2, 2, 3, 3, 3, 3]), ("points", [1, 2] * 3)):
            own = played(store, mode, players, then=[c.End()], game=game)
            for player, mark in zip(players, marks, strict=True):
                rate(store, own, [player], fun=mark, pace=4)
    found = board_of(store)
    rows = [found.finding(f"mode:{mode}") for mode in ("duos", "elimination", "points", "medium", "blackout")]
    assert [each.main.value for each in rows] == ["ship", "rework", "cut", "ship", "cut"]
    assert [each.reading.estimate for each in rows[:3]] == pytest.approx([4.3, 2.7, 1.5], abs=0.1)
    assert (rows[0].verdict, rows[2].verdict, rows[3].settled) == ("keep", "change", False)
    assert "pace 4.0" in row_html(rows[1])


def test_games_without_names_claim_no_people_and_a_sample_is_stated(store, monkeypatch):
    for number in range(6):
        played(store, "classic_pair", group(store, number, 2), "ab", "aa")
    with store.transaction() as tx:
        for player in tx.session.exec(select(Player)):
            player.kind = "unnamed"
    basis = board_of(store).finding("classic_length").basis
    assert (basis.people, basis.text) == (0, "6 games by unnamed players")
    monkeypatch.setattr(sample, "SAMPLE", 4)
    store.changed()
    assert board_of(store).scope.endswith("from a fixed sample of 4 of 6 games.")


def test_every_card_copes_with_mishaps(store):
    for seed in range(3):
        for mode in MODES:
            stored_random_game(store, mode, seed)
    found = board_of(store, proposals=True)
    for finding in found.findings:
        assert not finding.fault
        for guess in finding.guesses:
            assert all(each.low <= each.estimate <= each.high for each in guess.readings)
        assert all(save_guess(store, finding, guess) for guess in to_try(finding)[:1])
        assert not re.search(r"\bnan\b|[^>“]\bNone\b|at least −", card_html(finding))


def test_every_value_that_a_card_can_propose_can_be_played():
    for card in CARDS:
        for value in card.values if isinstance(card, NumberCard) else getattr(card, "options", [(20, 10)]):
            for mode in card.modes:
                settings = card.settings(value)
                assert settings.items() <= checked_settings(mode, MODES[mode].players[-1], settings).items()

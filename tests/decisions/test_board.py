"""From stored games to verdicts, presets and the report."""

import re

import pytest
from sqlmodel import select

from meld_engine import commands as c
from meld_engine.decide import play
from meld_engine.errors import MeldError
from meld_engine.registry import MODES
from meld_lab.catalogue import report_named
from meld_lab.decisions.aims import Aim, set_aim
from meld_lab.decisions.board import save_proposal, table
from meld_lab.decisions.card import Default
from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.render import card_html, report_html
from meld_lab.reports import observations
from meld_lab.store.jobs import reading
from meld_lab.store.presets import presets, save_preset
from meld_lab.store.reader import Filters
from meld_lab.store.roster import ai_players
from meld_lab.store.tables import Player
from tests.decisions.evenings import board_of, evening, group, played, rate, spelled
from tests.support.games import Table, stored, stored_random_game


def test_one_evening_finds_a_timer_too_short_and_its_preset_then_proves_itself(store):
    players = group(store, 1, 6)
    evening(store, players, median=16)
    found = board_of(store)
    finding = found.findings[0]
    assert (finding.card.title, finding.current, finding.verdict) == ("Round Timer", "20 seconds", "change")
    assert "goes beyond the games" in finding.proposal.basis
    assert finding.evidence.count_text.endswith("of 180 turns, 6 players")

    save_proposal(store, finding)
    seconds = presets(store, "points")[0].settings["round_seconds"]
    assert 30 <= seconds <= 40
    assert [preset.name for preset in presets(store, "duos")] == [f"Round Timer: {seconds} seconds"]

    evening(store, players, median=9, games=3, round_seconds=seconds)
    finding = board_of(store).finding("round_timer")
    assert finding.evidence.estimate.count == 180  # Games at 20 seconds still speak for 20 seconds.
    assert finding.verdict == "change"
    assert "clearly meets the aim" in finding.proposal.basis
    set_aim(store, "round_timer", Aim(high=0.05, judged=seconds))
    assert board_of(store).finding("round_timer").headline == f"Keep {seconds} seconds"


def test_one_evening_without_a_miss_keeps_the_timer_and_offers_a_shorter_one(store):
    evening(store, group(store, 1, 6), median=3)
    finding = board_of(store).finding("round_timer")
    estimate = finding.evidence.estimate
    assert (finding.verdict, estimate.total, estimate.low) == ("keep", 0, 0)
    assert 0.02 < estimate.high < 0.05
    assert finding.proposal.settings["round_seconds"] <= 15
    assert "All from one group" in finding.remarks[-1]


def test_four_players_get_no_verdict_however_clear_and_a_shorter_timer_never_judges_a_longer(store):
    evening(store, group(store, 1, 4), median=10, round_seconds=5)
    finding = board_of(store).finding("round_timer")
    assert (finding.current, finding.verdict, finding.proposal) == ("5 seconds", "not enough data", None)
    assert finding.evidence.estimate.provisional
    assert "rulebook's 20 seconds" in finding.remarks[0]
    with pytest.raises(MeldError, match="nothing to save"):
        save_proposal(store, finding)
    set_aim(store, "round_timer", Aim(high=0.05, judged=20))
    assert board_of(store).finding("round_timer").evidence is None


def test_an_edited_aim_changes_the_verdict_for_other_processes_too(store, database):
    evening(store, group(store, 1, 6), median=16)
    set_aim(store, "round_timer", Aim(high=0.7))
    store.close()
    with reading(database, Filters()) as reader:
        rows = report_named("decisions").data(reader)
    assert rows.filter(card="Round Timer").select("verdict", "aim_high").row(0) == ("keep", 0.7)
    assert rows.height == len(CARDS)


@pytest.mark.parametrize("edges", [(None, None), (2, 1), (1, 1), (float("nan"), None)])
def test_an_aim_that_nothing_could_meet_is_refused(edges):
    with pytest.raises(MeldError, match="aim"):
        Aim(*edges)


def test_a_target_out_of_reach_is_lowered_and_one_only_projected_is_not_kept(store):
    for number in range(6):  # The leader has a point every 24 seconds, and 12 at the buzzer.
        played(store, "points", group(store, number), *["aab-"] * 10, "aba-", "aba-", "abc-")
    finding = board_of(store).finding("points_target")
    assert (finding.verdict, finding.proposal.settings) == ("change", {"ending": "target", "target": 12})
    assert "6 of 6 games stopped short." in finding.remarks
    set_aim(store, "points_target", Aim(3, 10))
    finding = board_of(store).finding("points_target")
    assert (finding.verdict, finding.more_games) == ("not enough data", 6)


def test_ratings_answer_open_questions_whatever_the_filters_hide(store):
    players = group(store, 1, 6)
    for mode, settings, fun in [
        ("points", {"odd_one_out": "replace"}, 2),
        ("points", {"odd_one_out": "bonus"}, 4),
        ("duos", {}, 2),
        ("shared_duos", {}, 5),
    ]:
        rate(store, played(store, mode, players, then=[c.End()], **settings), players, fun=fun)
    with_ai = Table("points", players)
    start = c.Start("points", (*players, ai_players(store, 1)[0].id), {"odd_one_out": "replace"}, ai=(6,))
    with_ai.state, with_ai.events = play(None, start, with_ai.supply)
    rate(store, stored(store, with_ai), players, fun=1)
    found = board_of(store)
    assert found.finding("odd_one_out").headline == "Change to Bonus"
    assert found.finding("odd_one_out").evidence.estimate.value == pytest.approx(-2)
    assert found.finding("ai_seats").headline == "Keep people only"
    assert [preset.mode for preset in save_proposal(store, found.finding("duos_structure"))] == ["shared_duos"]


def test_scaling_lone_points_is_recommended_only_if_it_breaks_ties(store):
    for number in range(8):  # Seats 3 and 4 are each alone five times, but seat 3 once against a larger group.
        table = Table("points", group(store, number, 5), odd_one_out="replace", ending="target", target=5)
        for pattern in ("aaaba", "aabbc", *["aaabc"] * 4, "aa"):
            table.round(*spelled(pattern))
        stored(store, table)
    finding = board_of(store).finding("lone_points")
    assert finding.proposal.settings["lone_points"] == "group"
    assert "8 ties in 8 games into 0" in finding.proposal.basis


def test_games_without_names_are_remarked_on_and_a_sample_is_stated(store, monkeypatch):
    for number in range(6):
        played(store, "classic_pair", group(store, number, 2), "ab", "aa")
    with store.transaction() as tx:
        for player in tx.session.exec(select(Player)):
            player.kind = "unnamed"
    assert "6 games came without names" in " ".join(board_of(store).finding("accents").remarks)
    monkeypatch.setattr(observations, "_SAMPLE", 4)
    assert board_of(store).scope == "From a fixed random sample of 4 of 6 games."


def test_every_card_copes_with_no_games_and_with_mishaps_and_the_report_stands_alone(store):
    assert table(board_of(store)).is_empty()
    for seed in range(3):
        for mode in MODES:
            stored_random_game(store, mode, seed)
    found = board_of(store, proposals=True)
    for finding in found.findings:
        for _, each in finding.others:
            assert each.estimate.low <= each.estimate.value <= each.estimate.high
    html = report_html(found, "Playtests: <script>x</script>.")
    assert all(f'id="{card.name}"' in html for card in CARDS)
    assert not re.search(r"<script|<link|src=|url\(|https?:|\bnan\b|\bNone\b", html)


def test_every_value_that_a_card_can_propose_makes_a_preset(store):
    for card in CARDS:
        if isinstance(card, Default):
            options = [{**card.needs, card.setting_name: value} for value in (card.ladder[0], card.ladder[-1])]
        else:
            options = [card.settings] * (card.settings is not None)
        for mode in card.modes:
            for settings in options:
                assert settings.items() <= save_preset(store, mode, card.title, settings).settings.items()


def test_a_card_says_when_its_proposal_was_never_played_or_rests_on_unlike_games(store):
    players = group(store, 1, 6)
    evening(store, players, median=5, round_seconds=6, venue="hot_seat")
    evening(store, players, median=2, venue="room")
    set_aim(store, "round_timer", Aim(high=0.05, judged=6))
    finding = board_of(store).finding("round_timer")
    assert finding.headline == "Change to 8 seconds"
    assert [remark[:25] for remark in finding.remarks[:2]] == ["Nobody played 8 seconds: ", "The rows of 6 seconds and"]
    assert "(rulebook: 20 seconds)" in card_html(finding)

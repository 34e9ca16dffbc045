"""Simulated playtests on which the board once advised wrongly. They arrive as game scripts."""

from pathlib import Path

import pytest

from meld_lab.decisions.cards import CARDS
from meld_lab.decisions.render import card_html
from meld_lab.decisions.reports import decisions, recommendations
from meld_lab.stats.survival import kaplan_meier
from meld_lab.store.database import Store
from meld_lab.store.decisions import record
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.tables import Decision
from tests.decisions.evenings import board_of, decided, evening, group
from tests.decisions.friends import Friends, store_games
from tests.decisions.truth import Truth
from tests.support.exchange import import_content


def imported(store, name):
    path = Path(__file__).with_name("inputs") / f"{name}.jsonl"
    import_content(store, path.read_bytes(), path.name)
    found = board_of(store)
    assert all(not each.fault and card_html(each) for each in found.findings)
    return found


def test_a_clearly_better_alternative_is_the_guess(store):
    found = imported(store, "bonus-clearly-better-guess-is-replace")
    assert recommendations(found).filter(setting="odd_one_out").select("value", "settled").row(0) == ("bonus", True)
    assert found.finding("odd_one_out").reading.estimate == pytest.approx(-0.8, abs=0.1)


def test_one_lucky_game_only_moves_the_simulators_prior(store):
    prior = board_of(store).finding("triangles_length")
    finding = imported(store, "one-lucky-triangles").finding("triangles_length")
    assert (finding.main.value, finding.settled) == ((20, 0), False)
    assert 0.25 < finding.reading.estimate < prior.reading.estimate


def test_a_disliked_mode_says_nothing_of_its_final(store):
    finding = imported(store, "final-blamed-for-elimination").finding("final")
    assert (finding.main.value, finding.settled, finding.reading) == ("first_to_type", False, None)
    assert [game.settings for game in finding.next_games] == [{"final": "first_to_type"}, {"final": "shared"}]


def test_a_target_is_judged_under_the_scoring_that_is_decided(store):
    found = imported(store, "target-after-deciding-flat-scoring")
    before = found.finding("points_target")
    decided(store, "group_score", "flat", found=found)
    after = board_of(store).finding("points_target")
    assert before.reading.estimate == pytest.approx(4.3, rel=0.2)
    assert after.reading.low < 10 < after.reading.high and after.reading.estimate == pytest.approx(10, rel=0.2)
    assert (before.verdict, after.verdict) == ("keep", "change")


def test_games_under_an_undecided_house_rule_move_no_other_card(store):
    blank = recommendations(board_of(store))
    found = recommendations(imported(store, "house-rule-moves-other-cards"))
    assert found.filter(found["setting"] != "group_score").equals(blank)


def test_unknown_evenings_widen_a_range_and_make_no_winner(store, tmp_path):
    undated = imported(store, "no-day-settles-a-good-night").finding("odd_one_out")
    with Store(tmp_path / "dated.duckdb") as other:
        dated = imported(other, "no-day-control-with-days").finding("odd_one_out")
    assert not (undated.settled or dated.settled)
    assert undated.reading.high - undated.reading.low > dated.reading.high - dated.reading.low


def test_short_games_do_not_hide_that_duos_stall(store):
    finding = imported(store, "duos-target-settled-keep").finding("duos_target")
    assert finding.reading.estimate > 7 and finding.main.value < 7 and finding.verdict != "keep"


def test_duos_minutes_are_right_for_pairs_that_stall_in_long_games_only(store):
    friends = Friends(5, 8, matching=1.5, seconds=5)
    friends.stall = 0.2, 8
    store_games(store, friends.evenings([[("duos", {"game_minutes": 3})] * 6] * 4, 4))
    reading = board_of(store).finding("duos_target").reading
    assert reading.low < Truth(friends).minutes_to("duos", 4, 7) < reading.high


def test_ties_are_for_the_scoring_and_length_that_would_ship(store):
    found = imported(store, "lone-points-from-bonus-games")
    assert [found.finding(card).basis.games for card in ("lone_points", "buzzer")] == [0, 0]
    assert not found.finding("lone_points").settled
    decided(store, "odd_one_out", "bonus", found=found)
    five = board_of(store).finding("lone_points")
    decided(store, "game_length", 1, found=found)
    one = board_of(store).finding("lone_points")
    assert five.basis.games == 6 and one.reading.estimate > 1.3 * five.reading.estimate


def test_the_forecast_of_unmatched_pairs_comes_to_the_charts_figure(store):
    friends = Friends(2, 20, matching=1)
    store_games(store, friends.evenings([[("classic_pair", {})] * 10] * 10, 20))
    row = decisions(board_of(store)).filter(card="Classic length").row(0, named=True)
    with Reader.of(store, Filters()) as reader:
        counts = reader.query(
            "SELECT rounds AS time, (outcome = 'matched')::INT AS events, 1 - events AS censored FROM picked"
        )
    curve = kaplan_meier(counts)
    matched, low, high = curve.filter(curve["time"] <= 20).select("share", "low", "high").row(-1)
    assert (row["estimate"], row["low"], row["high"]) == pytest.approx((1 - matched, 1 - high, 1 - low), abs=0.04)


def test_the_buzzer_waits_for_the_game_length_that_it_hangs_on(store, monkeypatch):
    evening(store, group(store, 1, 6), median=3)
    monkeypatch.setattr("meld_lab.decisions.board.CARDS", [card for card in CARDS if card.name == "buzzer"])
    assert "Game length" in board_of(store).finding("buzzer").obstacle
    record(store, Decision(card="game_length", modes="points", setting="game_minutes", value="5", statement="Five"))
    buzzer = board_of(store).finding("buzzer")
    assert (buzzer.obstacle, buzzer.basis.games) == ("", 3)


def test_a_decision_is_not_shown_as_its_own_best_guess(store):
    decided(store, "reveal_pause", 7)
    shown = card_html(board_of(store).finding("reveal_pause"))
    assert "No game has tested it yet" in shown and "Best guess" not in shown

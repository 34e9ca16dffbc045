import polars as pl
import pytest

from meld_lab.decisions.aims import Aim
from meld_lab.decisions.render import card_html
from meld_lab.decisions.verdicts import judge_default, judge_question
from tests.decisions.planted import CARD


def games(totals, **columns):
    """A game for each total, each by a group of its own."""
    keys = range(len(totals))
    known = {"game_key": keys, "group_id": keys, "person": keys, "people": [[2 * key, 2 * key + 1] for key in keys]}
    return pl.DataFrame(known | {"total": totals, "count": 1, "players": 6, "unnamed": False} | columns)


def test_the_games_asked_for_are_about_enough():
    card, pattern = CARD["final"], [1, 0, 1, 1, 0] * 2
    more = judge_question(card, card.aim, games(pattern)).more_games
    assert judge_question(card, card.aim, games(pattern * (2 + more // 10))).verdict == "keep"
    assert judge_question(card, card.aim, games(pattern * (more // 20))).verdict == "not enough data"


def test_a_measure_known_to_sit_on_the_aim_asks_for_no_more_games():
    card = CARD["final"]
    assert judge_question(card, card.aim, games([1, 1, 1, 0] * 2)).more_games > 10
    assert "too near the aim" in judge_question(card, card.aim, games([1, 1, 1, 0] * 100)).headline


@pytest.mark.parametrize(
    ("minutes", "quota", "headline"),
    [
        (6, 2, "Change to 3 out a Stage"),
        (0.5, 2, "Change to 1 out a Stage"),
        (2, 2, "Keep 2 out a Stage"),
        (6, 3, "Misses the aim, and this setting cannot mend it"),
    ],
)
def test_the_quota_moves_against_the_length(minutes, quota, headline):
    rows = games([minutes * each for each in (0.9, 1, 1.1) * 2], done=1, value=quota, played=quota)
    assert judge_default(CARD["quota"], CARD["quota"].aim, rows).headline == headline


def test_a_game_that_is_too_short_is_lengthened_by_at_most_double():
    card = CARD["game_length"]
    finding = judge_default(card, card.aim, games([0.0, 0.1, 0, 0.2, 0, 0], value=5, played=5))
    assert finding.proposal.settings == {"game_minutes": 10}
    assert "goes beyond the games" in finding.proposal.basis


def test_a_timer_that_everyone_misses_is_doubled_and_says_why():
    card = CARD["round_timer"]
    finding = judge_default(card, card.aim, games([20] * 6, count=20, value=20, played=20))
    assert finding.proposal.settings == {"round_seconds": 40}
    assert "simply doubles 20 seconds" in finding.proposal.basis


def test_a_target_that_nobody_moves_toward_is_drawn_without_a_number():
    card = CARD["duos_target"]
    rows = games([5.0] * 6, done=0, value=7, played=7)
    finding = judge_default(card, Aim(1, 3), rows)
    assert finding.verdict == "change"
    assert "at least 5.0" in card_html(finding)


def test_groups_made_of_the_same_few_people_are_remarked_on():
    card = CARD["final"]
    rows = games([1] * 6, people=[[key, (key + 1) % 6] for key in range(6)])
    assert "same 6 people" in judge_question(card, card.aim, rows).remarks[0]

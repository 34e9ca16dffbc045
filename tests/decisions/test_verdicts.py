"""From a card's observations to its finding."""

import polars as pl
import pytest

from meld_lab.decisions import wording
from meld_lab.decisions.aims import Aim
from meld_lab.decisions.render import card_html
from meld_lab.decisions.verdicts import judge
from meld_lab.store.tables import Decision
from tests.decisions.planted import CARD, SIMULATOR, frame


def games(number, size=6, an_evening=5, **columns):
    """So many games by the same people."""
    return frame([(n // an_evening, n % an_evening + 1, list(range(size))) for n in range(number)], **columns)


def timer(number, **columns):
    """Games under a timer of 20 seconds, in which every answer took 19."""
    at_20 = games(number, value=20, **columns)
    lower = [at_20.with_columns(value=seconds, total="count") for seconds in range(5, 20)]
    return pl.concat([*lower, at_20], how="vertical_relaxed")


def judged(name, observations, aim=None, value=None):
    decision = value and Decision(card=name, modes="", value=str(value), statement="")
    return judge(CARD[name], aim or CARD[name].aim, observations, SIMULATOR, decision=decision)


def test_the_games_asked_for_are_about_enough():
    def buzzer(count):
        return judged("buzzer", games(count, total=([1, 0] * count)[:count], count=1, complete=True))

    more = buzzer(6).more_games
    took = next(count for count in range(7, 200) if buzzer(count).settled) - 6
    assert more.soonest <= took <= (more.latest or 200)
    assert more.likely / 2 <= took <= 2 * more.likely


def test_a_measure_known_to_sit_on_the_aim_asks_for_no_number_of_games():
    finding = judged("buzzer", games(400, total=[1, 0, 0, 0, 0] * 80, count=1, complete=True))
    assert finding.more_games.likely is None
    assert "may never settle" in wording.next_step(finding)


@pytest.mark.parametrize(
    ("minutes", "quota", "verdict", "value"),
    [(9, 2, "change", 3), (0.4, 2, "change", 1), (2, 2, "keep", 2), (12, 3, "change", 3)],
)
def test_the_quota_moves_against_the_length(minutes, quota, verdict, value):
    rows = games(21, 10, minutes=[minutes * each for each in (0.9, 1, 1.1) * 7], done=1.0, quota=quota)
    finding = judged("quota", rows, Aim(1, 4), quota)
    assert (finding.verdict, finding.value_for(10)) == (verdict, value)
    assert (wording.status(finding) == "Misses the aim") == (minutes == 12)
    assert wording.best_guess(finding).startswith(f"Eliminate {finding.value_for(4)} player")


def test_game_length_fails_where_nobody_matches_and_depends_on_the_length():
    def verdict(matches, minutes):
        rows = games(15, minutes=5.0, matches=matches, top_score=0)
        return judged("game_length", rows, Aim(2, 12), minutes).verdict

    assert [verdict(0, minutes) for minutes in (3, 5, 7)] == ["change"] * 3
    assert [verdict(36, minutes) for minutes in (1, 5, 15)] == ["change", "keep", "change"]


def test_a_timer_that_everyone_misses_is_lengthened_and_says_that_nobody_played_that():
    finding = judged("round_timer", timer(6, count=60, total=60))
    assert (finding.verdict, finding.main.settled) == ("change", False)
    assert finding.main.value >= 40
    assert "projected from lower values" in finding.remarks[0]


def test_a_target_that_nobody_moves_toward_is_drawn_with_finite_numbers():
    finding = judged("duos_target", games(6, minutes=5.0, top_score=0), Aim(1, 3))
    assert (finding.verdict, finding.value_for(6)) == ("change", 1)
    assert "∞" not in card_html(finding)


def test_a_result_is_for_these_players_and_says_what_new_ones_might_change():
    finding = judged("round_timer", timer(15, count=100, total=1))
    assert finding.verdict == "keep"
    assert finding.newcomers[1] > finding.main.current.estimate * 2
    assert "15 games by 6 people, on 3 evenings. With a table of new players" in wording.newcomers(finding)
    assert finding.main.current.estimate == pytest.approx(0.01)


def test_new_players_are_never_better_known_than_these():
    for played in (games(3, minutes=5.0, top_score=8), games(6, minutes=5.0, top_score=8)):
        finding = judged("duos_target", played)
        assert finding.newcomers[0] < finding.main.current.low < finding.main.current.high < finding.newcomers[1]


def test_learning_and_phones_are_remarked_on_and_keep_a_card_open():
    falling = [count for count in (15, 12, 8, 4, 2, 2) for _ in range(15)]
    finding = judged("round_timer", timer(90, an_evening=15, count=100, total=falling))
    assert "12% in the earlier games, and 2.7% in the later ones" in " ".join(finding.remarks)
    assert wording.status(finding) == "Open: it depends"

    rows = timer(12, count=100, total=[1, 10] * 6, venue=["hot_seat", "room"] * 6)
    finding = judged("round_timer", rows)
    assert "1.0% on one keyboard, and 10% on phones" in " ".join(finding.remarks)
    assert not finding.settled


@pytest.mark.parametrize("name", ["odd_one_out", "ai_seats", "duos_structure", "ending"])
@pytest.mark.parametrize(("alternative_mark", "verdict"), [(3, "keep"), (2, "keep"), (5, "change")])
def test_every_rated_question_has_the_same_burden_of_proof(name, alternative_mark, verdict):
    card = CARD[name]
    sides, marks = [card.written, card.alternatives[0]] * 10, [[3] * 6, [alternative_mark] * 6] * 10
    assert judged(name, games(20, side=sides, marks=marks)).verdict == verdict


def test_a_hard_marking_group_does_not_pass_for_a_worse_rule():
    rows = games(8, an_evening=8, side=["replace", "bonus"] * 4, marks=[[3] * 3, [4] * 3] * 4)
    assert not judged("odd_one_out", rows.with_columns(people=pl.Series([[0, 1, 2], [3, 4, 5]] * 4))).settled


def test_simulated_games_settle_nothing():
    finding = judged("round_timer", timer(30, count=100, total=30, simulated=True))
    assert (finding.settled, finding.departs, wording.rests_on(finding)) == (False, True, "30 simulated games")

"""Throwaway variants: the documented hooks work, and the contract notices broken ones."""

import pytest

from meld_engine.modes.duos import Duos
from meld_engine.modes.points import Points
from meld_engine.proposals.shared_duos import SharedDuos
from meld_engine.registry import MODES, TOGGLES
from meld_engine.rules import Toggle, Verdict
from meld_engine.settings import Setting
from meld_engine.teaching import how_to_play
from tests.engine import test_contract as contract
from tests.support.games import scripted


@pytest.fixture
def register(monkeypatch):
    def add(variant):
        monkeypatch.setitem(MODES, variant.name, variant())
        return variant.name

    return add


def check_scores_and_ties(mode):
    contract.test_a_tie_is_played_off_and_a_match_wins_it(mode)
    contract.test_the_result_follows_from_the_points_that_the_reveals_announced(mode)


class FiveByScore(Points):
    name, title, proposal = "five_by_score", "Five", True
    how_to_play = ("A match scores {five}.",)

    def score(self, state, played, groups):
        return Verdict(("Five each.",), {seat: 5 for group in groups for seat in group})


class FiveALeg(Duos):
    name = "five_a_leg"

    def score(self, state, played, groups):
        return Verdict(("Five.",), {played.opened.lane: 5} if groups else {})


@pytest.mark.parametrize(
    ("variant", "words", "scores"),
    [(FiveByScore, "aabc", (5, 5, 0, 0)), (FiveALeg, "aa", (5, 0))],
)
def test_changing_the_scoring_leaves_sudden_death_alone(register, variant, words, scores):
    table = scripted(register(variant), 4)
    table.round(*words)
    assert table.state.scores == scores
    check_scores_and_ties(variant.name)


def test_a_variants_own_how_to_play_is_shown_with_its_own_worked_round(register):
    lesson = how_to_play(register(FiveByScore), {})
    assert (lesson.lines[0], lesson.why) == ("A match scores {five}.", ("Five each.",))


@pytest.mark.parametrize("hook", ["judge", "break_tie"])
def test_either_hook_can_decide_sudden_death(register, hook):
    def slowest_wins(self, _, played, groups):
        return Verdict(("The slowest wins.",), safe=tuple(sorted(played.times, key=played.times.get)[-1:]))

    table = scripted(register(type("Slowest", (Points,), {"name": "slowest", hook: slowest_wins})), 3, game_minutes=1)
    while table.state.phase.kind != "sudden_death":
        table.round(None, None, None)
    table.round("a", "a", "a")
    assert table.state.result.places == (2, 2, 1)


def test_a_toggle_works_in_each_of_its_families(monkeypatch):
    class Double(Toggle):
        families = ("classic", "arena")
        explanation = "Points count double."
        own_settings = (Setting("double", "Double (proposal)", False, explanation),)
        proposal = True

        def judge(self, move, played, groups):
            verdict = super().judge(move, played, groups)
            times = 2 if move.state.number("round_seconds") else 1
            return Verdict(verdict.why, {side: times * n for side, n in verdict.points.items()}, verdict.safe)

    monkeypatch.setitem(TOGGLES, "double", Double)
    points, pair = scripted("points", 3, double=True), scripted("classic_pair", double=True)
    points.round("a", "a", "b")
    pair.round("a", "a")
    assert (points.state.scores, pair.state.result.outcome) == ((2, 2, 0), "matched")


class NeverBreaksTies(Points):
    name = "never_breaks_ties"

    def break_tie(self, state, played, groups):
        return Verdict(("Nobody wins.",))


class SkipsSuddenDeath(Points):
    name = "skips_sudden_death"

    def proceed(self, move, lane, played):
        if move.state.opened > 2:
            move.end("draw", "timer", "Time.", [1] * len(move.state.scores), move.state.scores)


class AnnouncesOnly(Points):
    name = "announces_only"

    def score(self, state, played, groups):
        return Verdict(super().score(state, played, groups).why)


class ScoresSeatsNotTeams(SharedDuos):
    name = "scores_seats"
    score = Points.score


@pytest.mark.parametrize(
    ("variant", "fault"),
    [
        (NeverBreaksTies, "The tie stood"),
        (SkipsSuddenDeath, "The tie stood"),
        (AnnouncesOnly, "announced, not given"),
        (ScoresSeatsNotTeams, "by side, not by seat"),
    ],
)
def test_the_contract_notices_a_variant_that_breaks_ties_or_scoring(register, variant, fault):
    with pytest.raises(AssertionError, match=fault):
        check_scores_and_ties(register(variant))

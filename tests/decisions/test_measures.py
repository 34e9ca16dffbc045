"""Each card's SQL, on games small enough to work out by hand."""

import numpy as np
import pytest

from meld_engine import commands as c
from meld_lab.simulation.rounds import Scoring
from tests.decisions.evenings import fresh, group, observed, played, rate, spelled
from tests.support.games import Table, stored


def test_a_timer_is_judged_from_longer_ones_and_from_undisturbed_turns_only(store):
    players = group(store, 1)
    table = Table("points", players, round_seconds=10)
    table.round((fresh(), 4.999), (fresh(), 5), (fresh(), 9), None)
    table.do(c.Open(), c.Interrupt(0, "pause"), c.Miss(0), *(c.Submit(seat, fresh(), 1000) for seat in (1, 2, 3)))
    table.do(c.Reveal())
    stored(store, table)
    rows = observed(store, "round_timer", "value", "count", "total")
    assert (rows[4], rows[-1]) == ((5, 7, 3), (10, 7, 1))


def test_every_games_rounds_are_read_whatever_ended_it(store):
    played(store, "points", group(store, 1), "aaaa", "aab-", then=[c.End()])
    played(store, "points", group(store, 2), *["aabc"] * 5, "aa", ending="target", target=5)  # And its sudden death.
    assert observed(store, "rounds", "game_key", "seconds", "sizes") == [
        (1, [4, 20], [[4, 4, 4, 4], [2, 2, 1, 0]]),
        (2, [4] * 5, [[2, 2, 1, 1]] * 5),
    ]


def test_a_rescued_game_is_a_spell_for_each_seed(store):
    played(store, "classic_pair", group(store, 1, 2), *["ab"] * 4, "aa", rescue_after=2)
    played(store, "classic_pair", group(store, 1, 2), *["ab"] * 4, then=[c.End()])
    assert observed(store, "classic_length", "lasted", "ended") == [([2, 2, 1], [False, False, True]), ([4], [False])]


@pytest.mark.parametrize(
    "scoring", [Scoring(), Scoring("off", "pairs"), Scoring("bonus", "flat", "group"), Scoring("replace")]
)
def test_recorded_rounds_are_scored_as_the_engine_scores_them(scoring):
    table = Table("points", 6, **scoring._asdict())
    patterns = ["aaabbc", "abcdef", "aab-cd", "aaaaaa"]
    for pattern in patterns:
        table.round(*spelled(pattern))
    sizes = np.array([[pattern.count(each) * (each != "-") for each in pattern] for pattern in patterns])
    assert tuple(scoring.points(sizes).sum(axis=0)) == table.state.scores


def test_the_quota_is_judged_by_the_stages_alone(store):
    played(store, "elimination", group(store, 1), "abcd", "aabc", "ab", "aa")
    played(store, "elimination", group(store, 2), "aaab", then=[c.End()], quota=1)
    assert observed(store, "quota", "quota", "minutes", "done") == [(1, 4 / 60, 0.5), (2, 12 / 60, 1)]


def test_a_stage_counts_for_as_far_as_it_went(store):
    players = group(store, 1)
    played(store, "elimination", players, "abcd", "abcd", stalemate_cap=2)  # Ends on speed.
    played(store, "elimination", players, "abcd", "aabc", stalemate_cap=2)  # Matched in the capping Round.
    played(store, "elimination", players, "aabc", stalemate_cap=2)
    played(store, "elimination", players, "abcd", then=[c.End()], stalemate_cap=2)
    assert observed(store, "stalemate_cap", "game_key", "lasted", "ended") == [
        (1, [2], [False]),
        (2, [2], [True]),
        (3, [1], [True]),
        (4, [1], [False]),
    ]


def test_a_drawn_sudden_death_is_a_stalemate(store):
    settings = {"ending": "target", "target": 5, "stalemate_cap": 1}
    played(store, "points", group(store, 1), *["aabc"] * 5, "ab", **settings)
    played(store, "points", group(store, 2), *["aabc"] * 5, "aa", **settings)
    assert observed(store, "stalemate_cap", "game_key", "lasted", "ended") == [(1, [1], [False]), (2, [1], [True])]


def test_usual_speed_comes_from_outside_the_final(store):
    for number, final_seconds in enumerate([(1, 2), (19, 2)]):
        table = Table("elimination", group(store, number))
        table.round(*spelled("aabc"))
        table.round(*zip(spelled("aa"), final_seconds, strict=True))
        stored(store, table)
    played(store, "elimination", group(store, 2), "aabc", then=[c.Leave(1)])
    assert observed(store, "final", "game_key", "faster_won") == [(1, True), (2, False)]


def test_accents_and_theme_refusals(store):
    table = Table("classic_pair", group(store, 1, 2))
    for answers in [("zqcafé", "zqcafe"), ("naïve", "zqb"), ("कल", "काल"), ("zqc", "zqd")]:
        table.round(*answers)
    stored(store, table)
    assert observed(store, "accents", "count", "total", "events") == [(4, 1, 2)]

    table = Table("classic_pair", group(store, 1, 2), theme="food")
    table.supply.fits = lambda word, theme: word != "zqmisfit"
    table.do(c.Open(), c.Submit(0, "zqmisfit", 1), c.Overrule(0), c.Submit(1, "zqfits", 1), c.Reveal())
    stored(store, table)
    assert observed(store, "theme", "count", "total", "overruled") == [(2, 1, 1)]


def test_a_spectator_who_goes_home_is_no_leaver(store):
    players = group(store, 1)
    for then in ([c.Leave(3)], [c.Leave(1)]):
        rate(store, played(store, "elimination", players, "aabc", then=then), players[:2], fairness=3)
    assert observed(store, "leavers", "game_key") == [(2,)]
    assert observed(store, "marks", "game_key", "marks") == [(1, [3, 3]), (2, [3])]

"""Each card's SQL, on games small enough to work out by hand."""

import numpy as np
import polars as pl
import pytest

from meld_engine import commands as c
from meld_lab.decisions.evidence import survival_share
from tests.decisions.evenings import board_of, fresh, group, observed, played, rate, spelled
from tests.support.games import Table, stored

CONTESTS = ("game_key", "evening", "people", "players", "cap", "lasted", "ended")


def test_a_timer_is_judged_from_longer_ones_and_from_undisturbed_turns_only(store):
    players = group(store, 1)
    table = Table("points", players, round_seconds=10)
    table.round((fresh(), 4.999), (fresh(), 5), (fresh(), 9), None)
    table.do(c.Open(), c.Interrupt(0, "pause"), c.Miss(0), *(c.Submit(seat, fresh(), 1000) for seat in (1, 2, 3)))
    table.do(c.Reveal())
    stored(store, table)
    rows = observed(store, "round_timer", "value", "count", "total")
    assert (rows[4], rows[-1]) == ((5, 7, 3), (10, 7, 1))


def test_every_game_tells_how_fast_people_score_whatever_ended_it(store):
    played(store, "points", group(store, 1), "aaaa", "aaaa", ending="target", target=6)  # 3 points at 0:04 and 0:12
    played(store, "points", group(store, 2), "aaab", "abcd", then=[c.End()], reveal_seconds=10)
    played(store, "points", group(store, 3), "aaab", then=[c.End()], odd_one_out="bonus")
    rows = observed(store, "scoring", "game_key", "minutes", "top_score", "matches", pause=4)
    assert rows == [(1, pytest.approx(0.2), 6, 8), (2, pytest.approx(0.2), 2, 3)]


def test_the_quota_is_judged_by_the_stages_alone(store):
    played(store, "elimination", group(store, 1), "abcd", "aabc", "ab", "aa")
    played(store, "elimination", group(store, 2), "aaab", then=[c.End()], quota=1)
    assert observed(store, "quota", "quota", "minutes", "done") == [(1, 4 / 60, 0.5), (2, 12 / 60, 1)]


def test_stalemates_count_at_each_lower_cap_and_a_broken_off_stage_by_its_chance(store):
    players = group(store, 1)
    played(store, "elimination", players, "abcd", "abcd", stalemate_cap=2)  # Ends on speed.
    played(store, "elimination", players, "abcd", "aabc", stalemate_cap=2)  # Matched in the capping Round.
    played(store, "elimination", players, "aabc", stalemate_cap=2)
    played(store, "elimination", players, "abcd", then=[c.End()], stalemate_cap=2)
    rows = pl.DataFrame(observed(store, "stalemate_cap", *CONTESTS), CONTESTS, orient="row")
    even_chances = 0.5 ** np.arange(1, 9)
    assert survival_share(rows, 1, even_chances).games["total"].to_list() == [1, 1, 0, 1]
    at_two = survival_share(rows, 2, even_chances)
    assert (at_two.games["total"] / at_two.games["count"]).to_list() == [1, 0, 0, 0.5]
    assert at_two.games["count"].sum() == 3
    assert survival_share(rows, 8, even_chances) is None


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


def test_the_voided_round_is_scored_by_the_engine_where_everyone_answered(store):
    for number, last in enumerate(["abbc", "aabc", "abcd", None]):
        table = Table("points", group(store, number), game_minutes=1)
        table.round(*spelled("aab-"))
        table.round(*spelled("aba-"))
        if last:  # From 2, 1, 1, 0. It opens at 0:48, and its words come at 1:03.
            table.round(*((word, 15) for word in spelled(last)))
        else:
            table.do(c.Open(), c.Reveal(waited_ms=12_000))
        stored(store, table)
    finding = board_of(store).finding("buzzer")
    assert (finding.basis.games, finding.main.current.estimate) == (3, pytest.approx(1 / 3))
    assert "1 game cannot tell" in finding.remarks[0]

import numpy as np
import polars as pl
import pytest

from meld_engine import commands as c
from meld_lab.reports.rates import shares
from tests.support.games import enrolled, scripted, stored
from tests.support.reports import headline, played, report, rows
from tests.support.sentences import said


def test_near_misses_by_kind_with_examples(store):
    game = played(store, "classic_pair", 2, "light lights", "colour color", "sofa couch", "cat bridge", "sun sun")
    played(store, "classic_pair", 2, "lights light")
    frame = report(store, "near-misses")
    assert rows(frame, "form", "spelling", "meaning", "pairs", "share", "groups") == [(2, 1, 1, 6, 4 / 6, 1)]
    examples = report(store, "near-miss-examples")
    assert rows(examples, "kind", "word", "other_word", "times") == [
        ("form", "light", "lights", 2),
        ("meaning", "couch", "sofa", 1),
        ("spelling", "color", "colour", 1),
    ]
    assert examples["game_id"][1] == game.id


def test_what_near_misses_cost(store):
    played(store, "classic_pair", 2, "forest boat", "tree trees", "wood mud", "sofa couch", "dog dog")
    played(store, "classic_pair", 2, "colour color", "cat bridge")
    played(store, "classic_pair", 2, "sun sun")
    for _ in range(4):
        played(store, "points", 4, "tree trees sun sun", "cat dog cow pig")
    costs = report(store, "near-miss-cost")
    assert rows(costs.filter(mode="classic_pair"), "word", "round", "rounds_after", "matched") == [
        ("colour", 1, 1, False),
        ("tree", 2, 3, True),
    ]
    assert said(headline(store, "near-miss-cost", modes=("classic_pair",))) == [2, 3, 1, 3]
    assert headline(store, "near-miss-cost").endswith("which cost that Round's match.")


def test_how_close_unmatched_words_were(store):
    played(store, "classic_pair", 2, "sofa couch", "algebra puppy", "volcano spoon", "qqx sun", "sky sky")
    frame = report(store, "pair-closeness")
    assert rows(frame, "closeness", "pairs") == [("Very close", 1), ("Unrelated", 2), ("Meaning not known", 1)]
    assert frame["examples"][0] == "couch / sofa"


def test_an_echo_is_another_players_word_a_round_later(store):
    played(store, "classic_pair", 2, "holiday sofa", "algebra vacation", "spoon volcano", "couch volcanoes")
    played(store, "triangles", 3, "holiday spoon algebra", "volcano puppy vacation")
    echoes = report(store, "echoes")
    assert rows(echoes, "kind", "one_played", "then_another", "times") == [("meaning", "holiday", "vacation", 2)]
    assert report(store, "crossed-rounds")["mode"].to_list() == ["classic_pair"]


def test_room_sizes_are_compared_by_pairs_of_words(store):
    played(store, "points", 4, "sun sun sun moon")
    played(store, "points", 6, "sun sun sun moon moon -")
    assert rows(report(store, "pair-matches-by-size"), "room_size", "matched", "pairs") == [(4, 3, 6), (6, 4, 10)]


def test_two_of_three(store):
    played(store, "triangles", 3, "sun moon sun", "cat dog cow", "pig hen fox", "farm farm farm")
    played(store, "points", 3, "sun sun moon")
    assert rows(report(store, "two-of-three"), "outcome", "rounds", "share") == [
        ("No match", 2, 0.5),
        ("Two of three", 1, 0.25),
        ("All three", 1, 0.25),
    ]
    assert rows(report(store, "two-of-three-examples"), "bridging", "two_said", "third_said") == [
        ("river", "sun", "moon")
    ]


def test_crossed_rounds(store):
    played(store, "classic_pair", 2, "sofa dog", "puppy couch", "volcano algebra")
    assert rows(report(store, "crossed-rounds"), "crossed", "rounds") == [(1, 2)]
    assert rows(report(store, "crossed-examples"), "one_player", "the_other") == [("sofa → puppy", "dog → couch")]


def test_a_running_duos_game_gives_no_examples(store):
    table = scripted("duos", enrolled(store, 4))
    for lane in (0, 1):
        table.round("light", "lights", lane=lane)
    stored(store, table)
    assert report(store, "near-miss-examples").is_empty()
    table.do(c.End())
    stored(store, table)
    assert rows(report(store, "near-miss-examples"), "word", "times") == [("light", 2)]


def test_refusals_and_the_overruled_judge(store):
    table = scripted("classic_pair", enrolled(store, 2), theme="food")
    table.supply.fits = lambda word, theme: word == "bread"
    table.do(c.Open(), c.Submit(0, "r2d2", 1), c.Submit(0, "tractor", 2), c.Submit(0, "Hunger", 3), c.Overrule(0))
    table.do(c.Submit(1, "river", 1), c.Submit(1, "bread", 2), c.Reveal())
    stored(store, table)
    assert rows(report(store, "refusals"), "reason", "refused", "tries") == [
        ("off_theme", 2, 5),
        ("invalid", 1, 5),
        ("repeat", 1, 5),
    ]
    assert report(store, "theme-rulings").rows() == [("food", 5, 2, 1, 0.5, "hunger")]


def test_a_shares_interval_is_about_the_share_and_widens_when_groups_differ():
    def interval(hits, totals):
        counts = pl.DataFrame({"mode": "m", "unit": range(len(hits)), "hits": hits, "total": totals})
        return rows(shares(counts, ["mode"], "hits", "total"), "share", "low", "high")[0]

    share, low, high = interval([1, 1] * 5000, [1, 19] * 5000)  # The groups' own shares average over a half.
    assert share == 0.1
    assert (low, high) == pytest.approx((0.098, 0.102), abs=0.001)
    alike, unlike = interval([10] * 6, [20] * 6), interval([2, 18] * 3, [20] * 6)
    assert unlike[1] < alike[1] - 0.1 < 0.5 < alike[2] + 0.1 < unlike[2]


def test_a_shares_interval_holds_when_a_few_groups_played_most():
    chance = np.random.default_rng(0)
    total = np.ceil(chance.lognormal(4, 1.5, 3000)).astype(int)
    hits = chance.binomial(total, chance.beta(2, 8, 3000))
    counts = pl.DataFrame({"trial": np.arange(3000) // 10, "unit": range(3000), "hits": hits, "total": total})
    found = shares(counts, ["trial"], "hits", "total")
    assert ((found["low"] <= 0.2) & (found["high"] >= 0.2)).mean() > 0.92

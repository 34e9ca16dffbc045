import random

from meld_engine import commands as c
from meld_engine.registry import MODES, TOGGLES, rules_for
from meld_engine.views import view
from meld_lab.play.supply import WordSupply
from meld_lab.words.suggest import suggest
from tests.support.games import Table, scripted
from tests.support.sentences import said


def test_only_the_proposals_are_marked_as_such():
    written = ["classic_pair", "triangles", "elimination", "points", "duos", "medium"]
    assert [name for name, mode in MODES.items() if not mode.proposal] == written
    assert MODES["daily"].proposal and MODES["shared_duos"].proposal
    assert all(rules_for("classic_pair", (toggle,)).proposal for toggle in TOGGLES)


def test_blackout_shows_and_refuses_the_three_most_obvious_bridges():
    table = scripted("points", 4, blackout=True)
    blocked = table.do(c.Open())[0].blocked[0]
    assert list(blocked) == suggest(["river"], top=3)
    assert table.do(c.Submit(0, blocked[2].upper(), 1))[0].reason == "blocked"


def test_chain_reaction_makes_the_match_the_next_seed_until_the_chain_breaks():
    table = scripted("triangles", 3, chain_reaction=True, chain_rounds=2)
    table.round("water", "boat", "fish")
    table.round("sea", "sea", "sea")
    assert table.do(c.Open())[0].references[0] == ("sea",)
    assert table.do(c.Submit(0, "boat", 1), c.Void())[0].reason == "repeat"
    table.round("salt", "salt", "wave")
    table.round("a", "b", "c")
    assert (said(table.state.result.why), table.state.result.scores) == ([1], (1, 1, 1))


def daily(day, seed):
    supply = WordSupply(random.Random(seed))
    supply.today = lambda: day
    return Table("daily", 2, supply)


def test_the_daily_seed_follows_from_the_date_alone():
    seeds = [daily(day, seed).do(c.Open())[0].seed for seed, day in enumerate(["2027-01-01"] * 2 + ["2027-01-02"])]
    assert seeds[0] == seeds[1] != seeds[2]


def test_the_daily_result_spoils_nothing():
    table = daily("2027-01-01", 0)
    table.round("aardvarks", "zebras")
    table.round("safaris", "safaris")
    assert view(table.state).share_text == "Daily Meld 2027-01-01 ⬜🟩 Matched in 2 Rounds."


def test_in_shared_rounds_only_teammates_score_and_the_later_word_decides_sudden_death():
    table = scripted("shared_duos", 6, ending="target", target=1)
    table.round("water", "water", "water", "water", "water", "boat")
    assert table.state.scores == (1, 1, 0)
    table.round(("wax", 1), ("wax", 6), ("light", 4), ("light", 5))
    assert table.state.result.places == (2, 1, 3)

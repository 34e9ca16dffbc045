import json

import pytest

from meld_engine import commands as c
from meld_engine.decide import play
from meld_engine.errors import MeldError
from meld_engine.events import WordRefused
from meld_engine.registry import MODES, house_rules_on, settings_of
from meld_engine.teaching import badges, how_to_play
from meld_engine.views import view
from meld_lab.play.ai import play_ai_seats
from meld_lab.play.referee import referee_line
from tests.support.games import Table, scripted

VALUES = [
    ("classic_pair", "matching", "forms", "Any form of a word matches"),
    ("duos", "repeats", "forms", "no geese after goose"),
    ("points", "group_score", "flat", "one point for a match"),
    ("points", "group_score", "pairs", "four score 6 each"),
    ("elimination", "final", "shared", "both win"),
    ("triangles", "theme_check", "list", "on the Theme's list"),
    ("points", "theme_check", "table", "No word is refused"),
    ("triangles", "round_cap", 12, "by Round 12"),
    ("classic_pair", "rescue_after", 10, "After 10 Rounds"),
]


def refereed(mode, *rounds, seeds=("river", "candle", "garden"), **settings):
    """A script's result. A Round is a string of the players' tries, such as "goose/duck geese"."""
    players = list("ABCDE"[: len(rounds[0].split())])
    entries = [
        {name: [[word, 1] for word in tries.split("/")] for name, tries in zip(players, each.split(), strict=True)}
        for each in rounds
    ]
    script = {"mode": mode, "players": players, "seeds": seeds, "rounds": entries, "settings": settings}
    return referee_line(json.dumps(script))


def test_which_modes_take_which_house_rules():
    words = {"matching", "repeats", "theme_check"}
    shipped = words | {"round_cap", "group_score", "final"}  # A new one needs no edit here.
    taken = {mode: {each.name for each in settings_of(mode) if each.house_rule} & shipped for mode in MODES}
    assert taken["classic_pair"] == taken["triangles"] == words | {"round_cap"}
    assert (taken["points"], taken["elimination"]) == (words | {"group_score"}, words | {"final"})
    assert (taken["duos"], taken["medium"]) == (words, set())
    assert house_rules_on("points", {"matching": "forms", "repeats": "forms", "theme_check": "list", "target": 9}) == {
        "matching": "forms"
    }


@pytest.mark.parametrize(("mode", "name", "value", "taught"), VALUES)
def test_each_is_taught_and_shows_as_a_badge(mode, name, value, taught):
    settings = {"theme": "animals", name: value}
    assert taught in " ".join(how_to_play(mode, settings).lines)
    assert taught not in " ".join(how_to_play(mode, {"theme": "animals"}).lines)
    setting = next(each for each in settings_of(mode) if each.name == name)
    table = scripted(mode, MODES[mode].players[0], **settings)
    assert badges(view(table.state)) == ["Theme: animals", f"{setting.label}: {setting.shown(value)}"]


def test_how_to_play_drops_the_written_rule_that_a_house_rule_replaces():
    lesson = how_to_play("points", {"matching": "forms", "group_score": "flat"})
    assert not any("exactly" in line or "for each other" in line for line in lesson.lines)
    assert lesson.why[0] == "Ann and Ben matched: 1 point each."
    assert "faster" not in " ".join(how_to_play("elimination", {"final": "shared"}).lines)


@pytest.mark.parametrize(
    ("words", "outcome"), [("goose geese", "matched"), ("flavours flavor", "matched"), ("rain rainy", "unfinished")]
)
def test_matching_by_forms_keeps_the_words_as_played(words, outcome):
    result = refereed("classic_pair", words, matching="forms")
    assert (result["outcome"], result["played"]["A"] + result["played"]["B"]) == (outcome, words.split())
    assert refereed("classic_pair", words)["outcome"] == "unfinished"


def test_three_forms_are_one_match_group():
    result = refereed("points", "flavour flavor flavours salt", matching="forms")
    assert list(result["scores"].values()) == [2, 2, 2, 0]


@pytest.mark.parametrize("settings", [{"repeats": "forms"}, {"matching": "forms"}])
def test_the_forms_of_a_used_word_or_seed_are_used(settings):
    rounds = ["geese colour", "goose/rivers/boat colors/sea"]
    assert refereed("classic_pair", *rounds, **settings)["played"] == {"A": ["geese", "boat"], "B": ["colour", "sea"]}
    assert refereed("classic_pair", *rounds)["played"] == {"A": ["geese", "goose"], "B": ["colour", "colors"]}
    result = refereed("points", "candles b c d", "leaf f g h", seeds=["leaves", "candle", "bs", "sky"], **settings)
    assert (result["saw"]["A"][0], result["played"]["A"]) == (["leaves"], ["candles", None])
    assert result["saw"]["A"][1] != ["candle"]


def test_repeats_by_forms_leaves_matching_exact_and_gives_no_unrevealed_word_away():
    result = refereed("classic_pair", "goose geese", repeats="forms")
    assert (result["outcome"], result["played"]) == ("unfinished", {"A": ["goose"], "B": ["geese"]})


def test_blackout_covers_the_forms_of_its_words():
    table = scripted("classic_pair", blackout=True, matching="forms")
    table.supply.bridges = lambda *_: ["boats"]
    assert table.do(c.Open(), c.Submit(0, "boat", 1))[-1].reason == "blocked"


@pytest.mark.parametrize(("value", "scores"), [("others", (3, 1)), ("flat", (1, 1)), ("pairs", (6, 1))])
def test_group_score(value, scores):
    table = scripted("points", 7, group_score=value)
    [reveal] = table.round(*"aaaabbc")
    assert table.state.scores == (*[scores[0]] * 4, *[scores[1]] * 2, 0)
    assert f"matched: {scores[0]} point" in reveal.why[0]
    assert refereed("points", "a a a a b", group_score=value)["scores"]["A"] == scores[0]


def test_a_shared_final_is_won_by_both_when_they_match_even_in_a_dead_heat():
    rounds = ["a a b", "c d x", "e e x"]
    result = refereed("elimination", *rounds, final="shared")
    assert (result["outcome"], result["places"]) == ("won", {"A": 1, "B": 1, "C": 3})
    assert result["played"]["A"] == ["a", "c", "e"]
    assert refereed("elimination", *rounds)["outcome"] == "unfinished"


@pytest.mark.parametrize(
    ("check", "played"), [("judge", ["axolotl", "geese"]), ("list", ["cats", "geese"]), ("table", ["invoice", "geese"])]
)
def test_theme_check(check, played):
    result = refereed("classic_pair", "invoice/axolotl/cats geese", theme="animals", theme_check=check)
    assert result["played"]["A"] + result["played"]["B"] == played


def test_a_theme_without_a_list_cannot_be_checked_by_list():
    with pytest.raises(MeldError, match="'kitchen' has no list"):
        scripted("classic_pair", theme="kitchen", theme_check="list")


def test_the_round_cap_completes_a_game_unless_its_last_round_matches():
    assert refereed("classic_pair", "a b", "c d", "e e", round_cap=2)["outcome"] == "completed"
    assert refereed("classic_pair", "a b", "c c", round_cap=2)["outcome"] == "matched"
    assert refereed("triangles", "a a b", round_cap=1)["outcome"] == "completed"
    assert refereed("classic_pair", "a a", "b c", chain_reaction=True, round_cap=1)["outcome"] == "completed"
    assert "0 to 100" in refereed("classic_pair", "a b", round_cap=101)["error"]


def test_a_rescue_opens_on_a_fresh_seed_alone_and_the_count_starts_again():
    found = refereed("classic_pair", "a b", "c d", "a/e river/f", "g h", "i i", rescue_after=2)
    assert found["saw"]["A"] == found["saw"]["B"] == [["river"], ["a", "b"], ["candle"], ["e", "f"], ["garden"]]
    assert (found["outcome"], found["played"]["A"][2], found["played"]["B"][2]) == ("matched", "e", "f")
    assert refereed("triangles", "a a candle", "c c c", rescue_after=1)["saw"]["C"] == [["river"], ["garden"]]
    assert refereed("classic_pair", "a b", "c d", "e f", rescue_after=2, round_cap=3)["outcome"] == "completed"
    chain = refereed("classic_pair", "a b", "c c", "d e", "f g", "h i", chain_reaction=True, rescue_after=2)
    assert chain["saw"]["A"] == [["river"], ["a", "b"], ["c"], ["d", "e"], ["candle"]]
    assert "0 to 100" in refereed("classic_pair", "a b", rescue_after=101)["error"]


def test_ai_seats_keep_to_the_list_and_avoid_used_forms():
    supply = Table("classic_pair").supply
    settings = {"theme": "weather", "theme_check": "list", "matching": "forms", "ending": "target", "target": 100}
    state, events = play(None, c.Start("points", tuple("abc"), settings, ai=(0, 1, 2)), supply)
    for _ in range(25):
        state, made = play_ai_seats(play(state, c.Open(), supply)[0], supply)
        state, events = play(state, c.Reveal(), supply)[0], events + made
    assert not any(isinstance(event, WordRefused) for event in events)
    assert len(state.history) == 25


def test_no_round_cap_is_shown_as_none():
    (cap,) = [setting for setting in settings_of("classic_pair") if setting.name == "round_cap"]
    assert (cap.shown(0), cap.shown(12)) == ("None", "12")

import pytest

from meld_engine import commands as c
from meld_engine.registry import MODES
from meld_engine.teaching import badges, how_to_play
from meld_engine.text.clauses import DESCRIBED
from meld_engine.views import view
from tests.support.games import scripted


@pytest.mark.parametrize("mode", [mode for mode, rules in MODES.items() if not rules.cards])
def test_every_meld_mode_teaches_the_seed_exact_spelling_and_silence(mode):
    text = " ".join(how_to_play(mode, {}).lines)
    assert all(part in text for part in ("Seed", "spelt exactly", "No talking"))


def test_the_lines_follow_the_settings():
    text = " ".join(how_to_play("points", {"ending": "target", "target": 7, "round_seconds": 9, "theme": "{x}"}).lines)
    assert all(part in text for part in ("reach 7", "9 seconds", "Theme: {x}")) and "clock" not in text


def test_the_worked_round_is_scored_as_the_game_will_be():
    lesson = how_to_play("points", {})
    assert (lesson.references, list(lesson.words.values())) == (("beach",), ["wave", "waves", "sand", "sand", "shell"])
    assert lesson.why == ("Cat and Dev matched: 1 point each.",)


def test_odd_one_out_is_taught_from_the_first_line():
    lesson = how_to_play("points", {"odd_one_out": "replace"})
    assert lesson.lines[0].startswith("Odd One Out") and "nobody else" in lesson.lines[0]
    assert not any("a point for each" in line or "others will type" in line for line in lesson.lines)
    assert lesson.why[-1] == "Ann, Ben and Eve stood alone: 1 point each."
    assert "a point for each" in how_to_play("points", {"odd_one_out": "bonus"}).lines[1]


def test_odd_one_out_ends_with_two_left_and_its_sudden_death_has_no_badge():
    table = scripted("points", 3, odd_one_out="replace", ending="target")
    assert badges(view(table.state)) == ["First to 20", "Odd One Out: Replace"]
    table.do(c.Leave(2))
    assert (table.state.phase.kind, badges(view(table.state))) == ("sudden_death", [])
    table.round("a", "a")
    assert table.state.result.places == (1, 2, 2)


@pytest.mark.parametrize(
    ("mode", "settings", "has", "lacks"),
    [
        ("classic_pair", {"chain_reaction": True, "chain_rounds": 6}, "after 6 Rounds", "ends when"),
        ("triangles", {"chain_reaction": True, "round_cap": 4}, "after 4 Rounds", "8"),
        ("daily", {"rescue_after": 1}, "fresh Seed", "bridges"),
        ("classic_pair", {"rescue_after": 9, "round_cap": 9}, "Round 9", "fresh Seed"),
        ("elimination", {"quota": 3}, "3 players", "2 players"),
        ("points", {"odd_one_out": "replace", "lone_points": "group"}, "largest match", "1 point"),
        ("points", {"odd_one_out": "replace", "group_score": "pairs"}, "Matching scores nothing", "Big matches"),
        ("duos", {"ending": "target", "buzzer": "finish"}, "7 points", "buzzer"),
        ("medium", {}, "on your left", "one partner"),
        ("medium", {"twist": "random_opening"}, "deck gives", "partner plays"),
        ("medium", {"twist": "one_circuit"}, "one turn", "three turns"),
        ("medium", {"twist": "written_reveal"}, "in secret", "Reveal it together"),
        ("medium", {"twist": "cooperative"}, "one total", "wins"),
        ("medium", {"twist": "fixed_partners"}, "one partner", "on your left"),
    ],
)
def test_a_variant_replaces_the_lines_that_it_changes(mode, settings, has, lacks):
    text = " ".join(how_to_play(mode, settings).lines)
    assert has in text and lacks not in text


def test_every_value_of_every_setting_is_taught_unless_it_only_paces_the_game_or_picks_its_words():
    for mode in DESCRIBED:
        for setting in MODES[mode].settings:
            if setting.chooses_words or setting.name in ("reveal_seconds", "stalemate_cap"):
                continue
            given = {setting.only_if[0]: setting.only_if[1][0]} if setting.only_if else {}
            given |= {"theme": "food"} if setting.needs_theme else {}
            others = setting.choices or setting.limits or [True if setting.default is False else "space"]
            values = {setting.default, *others}
            lessons = {how_to_play(mode, given | {setting.name: value}).lines for value in values}
            assert len(lessons) == len(values), (mode, setting.name)

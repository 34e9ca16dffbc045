import pytest

from meld_engine import commands as c
from meld_engine.registry import MODES
from meld_engine.teaching import badges, how_to_play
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

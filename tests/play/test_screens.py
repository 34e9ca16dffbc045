"""What the screens say at the moments that a table asks about."""

from meld_lab.play.desk import Showing
from tests.support.reports import played_medium


def play_round(lab, *words):
    lab.laptop.do("next")
    for place, word in enumerate(words):
        lab.laptop.do("ready")
        lab.wait(1 + place)
        lab.laptop.do("word", word, 1000 + place * 1000)
    return lab.laptop.do("reveal").text


def test_the_reveal_that_ends_a_stage_says_who_is_out_and_who_is_through(lab):
    lab.start("elimination", 5, quota=1)
    text = play_round(lab, "zebras", "zebras", "otters", "llamas", "walruses")
    assert "2 safe spots open" in text and "Next:" not in text
    text = play_round(lab, "geckos", "geckos", "geckos")
    assert "is out. Next: Stage 2" in text and text.count("✓ Through") == 4
    assert "Pending" not in text and "spots open" not in text
    assert lab.laptop.do("next").text.count("Pending") == 4


def test_odd_one_out_is_explained_only_where_it_is_played(lab):
    lab.start("points", 3)
    assert "Odd One Out" not in lab.laptop.text
    lab.start("points", 3, odd_one_out="replace")
    assert "Match groups score nothing" in lab.laptop.text


def test_a_tie_in_medium_counts_the_pairs(lab):
    turns = [f"q{letter} q{letter}" for letter in "abc"]
    lab.desk.show(Showing("game", played_medium(lab.store, 3, *turns, twist="one_circuit").id))
    assert "3 pairs share the win with 3 points each." in lab.laptop.do("next").text


def test_two_of_three_gets_no_tick_in_triangles(lab):
    lab.start("triangles", 3)
    play_round(lab, "zebras", "zebras", "otters")
    play_round(lab, "geckos", "geckos", "geckos")
    text = lab.laptop.do("next").text
    assert "✓ geckos" in text and "zebras" in text and "✓ zebras" not in text

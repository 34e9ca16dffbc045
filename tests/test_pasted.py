import pytest

from meld_lab.pasted import entries


@pytest.mark.parametrize(
    "text",
    [
        "Gus; Hal; Ivy",
        "Gus,Hal, Ivy,",
        "1. Gus\n2) Hal\r\n\r\n(3) Ivy",
        "- Gus\n* Hal\n•Ivy\n-",
        "1.\tGus\n\uf0b7\tHal\n3\tIvy",
        "1.Gus, 2.Hal, 3.Ivy",
        '"Gus", “Hal”\t"Ivy"',
        '"Gus, Hal | Ivy"',
    ],
)
def test_a_list_however_it_is_written(text):
    assert entries(text) == ["Gus", "Hal", "Ivy"]


def test_what_belongs_to_an_entry_stays():
    kept = ["Anne-Marie", "50 Cent", "2.5 minutes", 'Jo "Ace"', "*Star*", "-1", "7", "🎲"]
    assert entries("\n".join(kept)) == kept


def test_answers_keep_their_commas_unless_they_share_a_line():
    assert entries("1. Yes, a lot\n2. No", sentences=True) == ["Yes, a lot", "No"]
    assert entries("Yes; No", sentences=True) == ["Yes", "No"]

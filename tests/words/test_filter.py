import subprocess
import sys

import pytest

from meld_lab.words.filter import WordFilter

FILTER = WordFilter()


@pytest.mark.parametrize(
    "text",
    ["fuck", "Fucking", "shits", "bullshit", "wankers", "dickhead", "cocksucker", "dumbass", "pussies", "fuckshit"],
)
def test_u3_refuses_profanity_with_its_inflections_and_compounds(text: str) -> None:
    assert FILTER.blocks(text)


@pytest.mark.parametrize(
    "text", ["sh1t", "fuuuck", "fück", "f-uck", "f u c k", "ｆｕｃｋ", "ass-hole", "blow job", "ass99"]
)
def test_u3_sees_through_disguises(text: str) -> None:
    assert FILTER.blocks(text)


@pytest.mark.parametrize(
    "text",
    [
        *["assassin", "cocktail", "Sussex", "Scunthorpe", "shiitake", "snigger", "peacock", "cockpit", "teaspoon"],
        *[
            "wristwatch",
            "saltwater",
            "cumin",
            "cucumber",
            "Dickens",
            "raccoon",
            "spicy",
            "tardy",
            "Pakistan",
            "analysis",
        ],
        *["who're", "push-it", "he/she", "pussy willow", "Moby Dick", "his hit", "as so", "455", "", "собака"],
    ],
)
def test_u3_never_refuses_a_harmless_word_for_the_letters_inside_it(text: str) -> None:
    assert not FILTER.blocks(text)
    assert FILTER.mask(text) == text


def test_mask_hides_only_the_offensive_words() -> None:
    assert FILTER.mask("What a SHITTY round, assassin!") == "What a ****** round, assassin!"


def test_added_words_are_refused_with_their_inflections_but_not_inside_other_words() -> None:
    word_filter = WordFilter(added=["Corn", "slop", "big deal", "дурак", " "])
    for text in ["corn", "corns", "slopping", "cornhead", "no big deal", "big-deals", "Дурак"]:
        assert word_filter.blocks(text), text
    for text in ["corner", "acorn", "slope", "big", "deal"]:
        assert not word_filter.blocks(text), text
    assert not FILTER.blocks("corn")


def test_allowed_words_pass_with_their_inflections_but_not_their_compounds() -> None:
    word_filter = WordFilter(allowed=["Ass", "bitch"])
    verdicts = [word_filter.blocks(text) for text in ["ass", "asses", "a bitch", "asshole"]]
    assert verdicts == [False, False, False, True]


def test_an_added_word_overrides_the_built_in_harmless_list() -> None:
    assert WordFilter(added=["badass"]).blocks("badass")


def test_the_filter_and_the_seeds_load_without_numpy() -> None:
    script = (
        "import sys; from meld_lab.words import filter, seeds; "
        "filter.WordFilter().blocks(seeds.general_seeds()[0]); assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)

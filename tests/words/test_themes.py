import pytest

from meld_lab.words.seeds import BUILT_IN_THEMES
from meld_lab.words.themes import theme


@pytest.mark.parametrize("name", BUILT_IN_THEMES)
def test_th3_a_built_in_theme_has_150_seeds_that_fit_it(name: str) -> None:
    chosen = theme(name)
    assert chosen.understood
    assert len(set(chosen.seeds)) == len(chosen.seeds) >= 150
    assert all(map(chosen.fits, chosen.seeds))


def test_th2_typing_a_built_in_theme_another_way_finds_it() -> None:
    assert theme(" Ocean ").seeds == theme("the ocean").seeds
    assert theme("animal").seeds == theme("animals").seeds


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("music", {"guitar", "song", "piano"}),
        ("Things you find in a kitchen", {"oven", "fridge", "stove"}),
        ("birds", {"owl", "eagle", "nest"}),
        ("dinosuars", {"fossil"}),
    ],
)
def test_th2_a_typed_theme_has_seeds_of_its_own(name: str, expected: set[str]) -> None:
    chosen = theme(name)
    assert expected <= set(chosen.seeds[:30])
    assert len(chosen.seeds) >= 60
    assert all(map(chosen.fits, chosen.seeds))


@pytest.mark.parametrize(
    ("name", "fitting", "misfitting"),
    [
        ("food", "paprika hungry fork farm Sandwiches ice-cream", "democracy algebra senator"),
        ("the ocean", "narwhal blue salty pirate", "stapler lawyer keyboard"),
        ("space", "quasar dark gravity", "lettuce sandal cheddar"),
        ("music", "oboe loud dance", "spinach plumber"),
    ],
)
def test_th4_only_clear_misfits_are_refused(name: str, fitting: str, misfitting: str) -> None:
    assert [word for word in f"{fitting} {misfitting}".split() if not theme(name).fits(word)] == misfitting.split()


@pytest.mark.parametrize("word", ["blorptastic", "собака", "zxqv-lawyer"])
def test_th4_an_unknown_word_passes(word: str) -> None:
    assert theme("food").fits(word)


@pytest.mark.parametrize("name", ["qzxjkv", "", "things", "123", "🎲"])
def test_th4_a_theme_that_is_not_understood_accepts_everything(name: str) -> None:
    chosen = theme(name)
    assert (chosen.understood, chosen.seeds, chosen.fits("democracy")) == (False, (), True)

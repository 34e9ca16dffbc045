import random

import numpy as np
import pytest

from meld_lab.words.seeds import general_seeds
from meld_lab.words.suggest import CANDIDATES, candidates, suggest
from meld_lab.words.themes import theme

ODD_REFERENCES = [(), ("qzxjkv",), ("собака", "qzxjkv"), ("ice cream", "Beach"), ("king", "cheese", "snow"), ("yurt",)]


@pytest.mark.parametrize(
    ("cue", "answer"), [("salt", "pepper"), ("hot", "cold"), ("kennel", "dog"), ("hospitl", "doctor")]
)
def test_c1_the_opening_word_is_an_associate(cue: str, answer: str) -> None:
    assert answer in suggest([cue], top=2)


@pytest.mark.parametrize(
    ("references", "bridge"), [(("cow", "cheese"), "milk"), (("sand", "wave"), "beach"), (("bee", "sweet"), "honey")]
)
def test_c2_the_next_word_bridges_the_references(references: tuple[str, ...], bridge: str) -> None:
    assert bridge in suggest(references, top=3)
    assert bridge in candidates(references)[0][:3]


def test_u7_never_repeats_a_used_or_reference_word() -> None:
    first = suggest(["Sun", "rain"], top=200)
    second = suggest(["Sun", "rain"], used=[word.upper() for word in first[:100]], top=100)
    assert second == first[100:]
    assert {"sun", "rain"}.isdisjoint(first)


@pytest.mark.parametrize("references", ODD_REFERENCES)
@pytest.mark.parametrize("name", [None, "space", "music", "qzxjkv"])
def test_th3_there_are_always_enough_words_and_they_fit(references: tuple[str, ...], name: str | None) -> None:
    chosen = None if name is None else theme(name)
    suggested = suggest(references, top=25, theme=chosen)
    words, odds = candidates(references, chosen)
    assert (len(set(suggested)), len(set(words)), len(odds)) == (25, CANDIDATES, CANDIDATES)
    assert odds.dtype == np.float32
    assert (np.diff(odds) <= 0).all()
    assert {reference.lower() for reference in references}.isdisjoint([*suggested, *words])
    assert chosen is None or all(map(chosen.fits, [*suggested, *words]))


def test_the_quick_candidates_nearly_always_start_with_the_best_word() -> None:
    chance = random.Random(1)
    pairs = [tuple(chance.sample(general_seeds(), 2)) for _ in range(50)]
    assert sum(candidates(pair)[0][0] == suggest(pair, top=1)[0] for pair in pairs) >= 48


def test_two_draws_from_the_odds_agree_about_as_often_as_two_people() -> None:
    odds = np.exp([candidates((seed,))[1] for seed in general_seeds()[::5]])
    shares = odds / odds.sum(1, keepdims=True)
    assert 0.1 < (shares**2).sum(1).mean() < 0.18

"""The lists in data/ and the table built from them agree."""

import numpy as np

from meld_engine.words import read_word
from meld_lab.paths import DATA
from meld_lab.words.filter import WordFilter
from meld_lab.words.lists import read_words
from meld_lab.words.seeds import BUILT_IN_THEMES, general_seeds, medium_sets
from meld_lab.words.table import word_table
from meld_lab.words.themes import theme


def test_the_table_is_large_enough_and_the_data_small_enough() -> None:
    table = word_table()
    assert len(table.rows) == len(table.words) == len(table.vectors) >= 25_000
    assert np.allclose(np.linalg.norm(table.vectors, axis=1), 1, atol=1e-4)
    assert sum(path.stat().st_size for path in DATA.rglob("*")) <= 15_000_000


def test_u3_no_playable_word_is_invalid_filtered_or_crude() -> None:
    table, word_filter = word_table(), WordFilter()
    playable = table.words[: table.playable]
    assert [word for word in playable if read_word(word) != word or word_filter.blocks(word)] == []
    assert set(playable).isdisjoint(read_words("crude.txt"))
    assert table.link_targets.max() < table.playable


def test_every_seed_and_card_is_playable() -> None:
    table = word_table()
    lists = [general_seeds(), *medium_sets(), *(theme(name).seeds for name in BUILT_IN_THEMES)]
    assert {word for words in lists for word in words} - set(table.words[: table.playable]) == set()


def test_a3_there_are_a_thousand_distinct_general_seeds() -> None:
    assert len(set(general_seeds())) == len(general_seeds()) >= 1000


def test_medium_has_seven_sets_of_eighteen_distinct_cards() -> None:
    assert [len(cards) for cards in medium_sets()] == [18] * 7
    assert len({card for cards in medium_sets() for card in cards}) == 7 * 18

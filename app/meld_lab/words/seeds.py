"""The general Seeds (A-3) and the cards of Medium."""

from functools import cache

from meld_lab.words.lists import read_sections, read_words

BUILT_IN_THEMES = ("food", "weather", "fear", "animals", "the ocean", "space", "childhood", "travel")


@cache
def general_seeds() -> tuple[str, ...]:
    """Common, concrete words, always in the same order so that a seeded draw repeats."""
    return read_words("seeds.txt")


@cache
def medium_sets() -> tuple[tuple[str, ...], ...]:
    """The numbered sets of 18 cards, set 1 first."""
    return tuple(read_sections("medium_cards.txt").values())

"""Hands the engine its Seeds, lots and word verdicts."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING, TypeVar

from meld_lab.words.filter import WordFilter
from meld_lab.words.seeds import general_seeds, medium_sets

if TYPE_CHECKING:
    from meld_lab.words.themes import Theme

T = TypeVar("T")
_RANDOM_TRIES = 8


def theme_named(name: str | None) -> "Theme | None":
    """The word table is loaded only for a game that needs it."""
    if name is None:
        return None
    from meld_lab.words.themes import theme

    return theme(name)


class WordSupply:
    def __init__(self, chance: random.Random | None = None, word_filter: WordFilter | None = None) -> None:
        self.chance = chance or random.Random()
        self.filter = word_filter or WordFilter()

    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        chosen = theme_named(theme)
        for words, general in [(chosen.seeds if chosen else (), False), (general_seeds(), chosen is not None)]:
            yield from ((word, general) for word in self._in_random_order(words) if not self.blocks(word))

    def _in_random_order(self, words: Sequence[str]) -> Iterator[str]:
        """One of the first few picks is nearly always free, which saves shuffling a thousand words for each Seed."""
        for _ in range(_RANDOM_TRIES if words else 0):
            yield self.chance.choice(words)
        yield from self.shuffled(words)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.chance.sample(items, len(items))

    def blocks(self, text: str) -> bool:
        return self.filter.blocks(text)

    def mask(self, text: str) -> str:
        return self.filter.mask(text)

    def fits(self, word: str, theme: str) -> bool:
        chosen = theme_named(theme)
        return chosen is None or chosen.fits(word)

    def bridges(self, references: Sequence[str], used: Collection[str], count: int, theme: str | None) -> Sequence[str]:
        from meld_lab.words.suggest import suggest

        # The facilitator's own additions to the filter are unknown to `suggest`.
        spare = suggest(references, used, 2 * count + 5, theme_named(theme))
        return [word for word in spare if not self.blocks(word)][:count]

    def all_seeds(self) -> Sequence[str]:
        return general_seeds()

    def card_sets(self) -> Sequence[Sequence[str]]:
        return medium_sets()

    def today(self) -> str:
        return date.today().isoformat()

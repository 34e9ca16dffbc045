"""Hands the engine its Seeds, lots and word verdicts."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from meld_engine.state import State
from meld_engine.views import Prompt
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


def theme_in_play(state: State) -> "Theme | None":
    """The Theme that an AI seat or a simulated player keeps to."""
    theme = theme_named(state.theme)
    return _only_listed(theme) if theme and state.setting("theme_check") == "list" else theme


def with_used_forms(state: State, prompt: Prompt) -> Prompt:
    """The prompt with every word that the rules on forms would refuse, as a person would know to avoid them."""
    if not state.forms_repeat:
        return prompt
    from meld_lab.words.forms import playable_forms

    blocked = prompt.blocked + tuple(form for word in prompt.blocked for form in playable_forms(word))
    return replace(prompt, used=prompt.used.union(*map(playable_forms, prompt.used)), blocked=blocked)


@lru_cache(maxsize=64)
def _listed_bases(words: tuple[str, ...]) -> frozenset[str]:
    from meld_lab.words.forms import base_form

    return frozenset(map(base_form, words))


@lru_cache(maxsize=64)
def _only_listed(theme: "Theme") -> "Theme":
    from meld_lab.words.forms import playable_forms

    return theme.narrowed_to([form for word in theme.words for form in playable_forms(word)])


class WordSupply:
    """Every list of words that a game draws on comes through `seed_list`, `card_sets` or `theme_words`."""

    def __init__(self, chance: random.Random | None = None, word_filter: WordFilter | None = None) -> None:
        self.chance = chance or random.Random()
        self.filter = word_filter or WordFilter()

    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        chosen = theme_named(theme)
        for words, general in [(chosen.seeds if chosen else (), False), (self.seed_list(), chosen is not None)]:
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

    def has_list(self, theme: str) -> bool:
        return bool(_listed_bases(self.theme_words(theme)))  # This loads the forms now, and not on a player's clock.

    def listed(self, word: str, theme: str) -> bool:
        return self.base_form(word) in _listed_bases(self.theme_words(theme))

    def base_form(self, word: str) -> str:
        from meld_lab.words.forms import base_form

        return base_form(word)

    def bridges(self, references: Sequence[str], used: Collection[str], count: int, theme: str | None) -> Sequence[str]:
        return self.suggestions(references, used, count, theme_named(theme))

    def suggestions(
        self, references: Sequence[str], used: Collection[str], count: int, theme: "Theme | None"
    ) -> list[str]:
        from meld_lab.words.suggest import suggest

        # The facilitator's own additions to the filter are unknown to `suggest`.
        spare = suggest(references, used, 2 * count + 5, theme)
        return [word for word in spare if not self.blocks(word)][:count]

    def all_seeds(self) -> Sequence[str]:
        return general_seeds()

    def seed_list(self) -> Sequence[str]:
        """The Seeds of this game. Daily Meld's come from `all_seeds`, which is the same on every laptop."""
        return general_seeds()

    def theme_words(self, theme: str) -> tuple[str, ...]:
        chosen = theme_named(theme)
        return chosen.words if chosen else ()

    def card_sets(self) -> Sequence[Sequence[str]]:
        return medium_sets()

    def today(self) -> str:
        return date.today().isoformat()

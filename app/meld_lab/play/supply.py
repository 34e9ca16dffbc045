"""Hands the engine its Seeds, lots and word verdicts."""

from __future__ import annotations

import random
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from hashlib import sha256
from typing import TypeVar

from msgspec.structs import replace

from meld_engine.events import Event, ListChosen
from meld_engine.state import State
from meld_engine.views import Prompt
from meld_lab.words import on_demand
from meld_lab.words.filter import WordFilter
from meld_lab.words.own import SET_SIZE, Lists
from meld_lab.words.seeds import general_seeds, medium_sets

T = TypeVar("T")
_RANDOM_TRIES = 8


def recorded_lists(events: Iterable[Event]) -> Lists:
    """The designer's words as they were when this game started."""
    return {event.kind: event.words for event in events if isinstance(event, ListChosen)}


def with_used_forms(state: State, prompt: Prompt) -> Prompt:
    """The prompt with every word that the rules on forms would refuse, as a person would know to avoid them."""
    if not state.forms_repeat:
        return prompt
    blocked = prompt.blocked + tuple(form for word in prompt.blocked for form in on_demand.forms.playable_forms(word))
    return replace(prompt, used=prompt.used.union(*map(on_demand.forms.playable_forms, prompt.used)), blocked=blocked)


@lru_cache(maxsize=64)
def _listed_bases(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(on_demand.forms.base_form, words))


@lru_cache(maxsize=64)
def _only_listed(theme: on_demand.themes.Theme) -> on_demand.themes.Theme:
    return theme.narrowed_to([form for word in theme.words for form in on_demand.forms.playable_forms(word)])


@lru_cache(maxsize=64)
def _numbered_shuffle(words: tuple[str, ...], number: object) -> list[str]:
    """By hash, so that it is the same on every laptop, and adding or retiring a word moves no other."""
    return sorted(words, key=lambda word: sha256(f"{number} {word}".encode()).digest())


class WordSupply:
    """The words of one game: those built in, and the designer's `lists`, in the order that its `settings` ask for."""

    def __init__(
        self,
        chance: random.Random | None = None,
        word_filter: WordFilter | None = None,
        lists: Lists | None = None,
        settings: Mapping[str, object] | None = None,
    ) -> None:
        self.chance = chance or random.Random()
        self.filter = word_filter or WordFilter()
        self.lists, self._settings = lists or {}, settings or {}
        self._retired = frozenset(self.lists.get("retired", ()))

    def theme(self, name: str | None) -> on_demand.themes.Theme | None:
        if name is None:
            return None
        return on_demand.themes.theme(name, self.lists.get("theme", ()), self.lists.get("kept", ()))

    def theme_in_play(self, state: State) -> on_demand.themes.Theme | None:
        """The Theme that an AI seat or a simulated player keeps to."""
        theme = self.theme(state.theme)
        return _only_listed(theme) if theme and state.setting("theme_check") == "list" else theme

    def last_resorts(self, state: State, prompt: Prompt) -> list[str]:
        """Where only the Theme's list counts: its free words, of which the word table may know none."""
        if not state.theme or state.setting("theme_check") != "list":
            return []
        taken = {*prompt.used, *prompt.blocked, *prompt.references}
        return self.shuffled([word for word in self.theme_words(state.theme) if word not in taken])

    def seeds(self, theme: str | None) -> Iterable[tuple[str, bool]]:
        """The chosen list, then the Theme's Seeds, then the general ones. Last come those that the table has played."""
        played = self.lists.get("played", ())
        yield from (seed for seed in self._seeds(theme) if seed[0] not in played)
        yield from self._seeds(theme)

    def _seeds(self, theme: str | None) -> Iterator[tuple[str, bool]]:
        chosen, own = self.theme(theme), self.lists.get("seeds", ())
        stand_in = chosen is not None or bool(own)
        for words, general in [(own, False), (chosen.seeds if chosen else (), False), (general_seeds(), stand_in)]:
            ordered = self._in_order(words, general)
            yield from ((word, general) for word in ordered if word not in self._retired and not self.blocks(word))

    def _in_order(self, words: tuple[str, ...], general: bool) -> Iterable[str]:
        order = self._settings.get("seed_order", "random")
        if order == "random":
            return self._in_random_order(words)
        if order == "listed" and not general:
            return words
        return _numbered_shuffle(words, self._settings["seed_shuffle"] if order == "shuffle" else 0)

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
        chosen = self.theme(theme)
        return chosen is None or chosen.fits(word)

    def has_list(self, theme: str) -> bool:
        return bool(_listed_bases(self.theme_words(theme)))  # This loads the forms now, and not on a player's clock.

    def listed(self, word: str, theme: str) -> bool:
        return self.base_form(word) in _listed_bases(self.theme_words(theme))

    def base_form(self, word: str) -> str:
        return on_demand.forms.base_form(word)

    def bridges(self, references: Sequence[str], used: Collection[str], count: int, theme: str | None) -> Sequence[str]:
        return self.suggestions(references, used, count, self.theme(theme))

    def suggestions(
        self, references: Sequence[str], used: Collection[str], count: int, theme: on_demand.themes.Theme | None
    ) -> list[str]:
        # The facilitator's own additions to the filter are unknown to `suggest`.
        spare = on_demand.suggest.suggest(references, used, 2 * count + 5, theme)
        return [word for word in spare if not self.blocks(word)][:count]

    def all_seeds(self) -> Sequence[str]:
        return general_seeds()

    def theme_words(self, theme: str) -> tuple[str, ...]:
        chosen = self.theme(theme)
        return chosen.words if chosen else ()

    def card_sets(self) -> Sequence[Sequence[str]]:
        if "cards" not in self.lists:
            return medium_sets()
        cards = self.shuffled(self.lists["cards"])  # A list has no sets of its own, and any of its cards may come up.
        return [cards[start : start + SET_SIZE] for start in range(0, len(cards), SET_SIZE)]

    def today(self) -> str:
        return date.today().isoformat()

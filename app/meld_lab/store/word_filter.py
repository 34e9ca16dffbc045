"""The words that the facilitator has added to the filter, or allowed through it."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from meld_engine.errors import MeldError
from meld_engine.words import read_phrase
from meld_lab.store.database import Store
from meld_lab.store.state import StateKey
from meld_lab.words.filter import WordFilter

MOST_WORDS = 2000
"""Added, and likewise allowed."""


class _Changes(Struct):
    added: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()


_CHANGES = StateKey("filter", _Changes, _Changes())


def filter_changes(store: Store) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The added words, and the allowed ones."""
    changes = store.get(_CHANGES)
    return changes.added, changes.allowed


def change_filter(store: Store, added: Iterable[str], allowed: Iterable[str]) -> None:
    more, fewer = _words(added), _words(allowed)
    for word in set(more) & set(fewer):
        raise MeldError(f"“{word}” is both added and allowed. Keep it in one list.")
    store.put(_CHANGES, _Changes(more, fewer))


def word_filter(store: Store) -> WordFilter:
    return _built(*filter_changes(store))


_built = lru_cache(maxsize=2)(WordFilter)


def _words(lines: Iterable[str]) -> tuple[str, ...]:
    words = set()
    for line in filter(str.strip, lines):
        word = read_phrase(line)
        if word is None:
            raise MeldError(f"“{line.strip()[:60]}” is not a word. Put one word on each line, in letters only.")
        words.add(word)
        if len(words) > MOST_WORDS:
            raise MeldError(
                f"The filter takes at most {MOST_WORDS:,} words in each box. Nothing is saved: take some out."
            )
    return tuple(sorted(words))

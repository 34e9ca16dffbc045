"""Immutable collections that are cheap to add to, so that a long game's Rounds cost no more than a short game's.

Each is the first `size` items of storage that it shares with the values that it grew from. Adding to the newest value
extends that storage in place; adding to an older one, as after an undo, copies it first.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import islice
from typing import TypeVar, overload

T = TypeVar("T")


class Log(Sequence[T]):
    def __init__(self, items: list[T] | None = None) -> None:
        self._items = items or []
        self._size = len(self._items)

    def appended(self, item: T) -> "Log[T]":
        items = self._items if 0 < self._size == len(self._items) else self._items[: self._size]
        items.append(item)
        return Log(items)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self._size)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        return tuple(self)[index] if isinstance(index, slice) else self._items[range(self._size)[index]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log | tuple) and tuple(self) == tuple(other)

    def __repr__(self) -> str:
        return repr(tuple(self))


class WordSet(Set[str]):
    def __init__(self, places: dict[str, int] | None = None) -> None:
        self._places = places or {}
        self._size = len(self._places)

    def added(self, words: Iterable[str]) -> "WordSet":
        places = self._places if 0 < self._size == len(self._places) else dict(islice(self._places.items(), self._size))
        for word in words:
            places.setdefault(word, len(places))
        return WordSet(places)

    @cached_property
    def frozen(self) -> frozenset[str]:
        return frozenset(islice(self._places, self._size))

    def union(self, *others: Iterable[str]) -> frozenset[str]:
        return self.frozen.union(*others)

    @classmethod
    def _from_iterable(cls, words: Iterable[T]) -> frozenset[T]:
        """What `|`, `&` and `-` give."""
        return frozenset(words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._places.get(word, self._size) < self._size

    def __iter__(self) -> Iterator[str]:
        return iter(list(islice(self._places, self._size)))

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return repr(self.frozen)

"""Results that are worked out once, however many threads ask."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar, cast

T = TypeVar("T")


@dataclass
class _Entry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    result: list[Any] = field(default_factory=list)


class Memo:
    """Whoever asks for a result that is being worked out waits for it. A failure is not kept."""

    def __init__(self, most: int = 256) -> None:
        self._entry: Callable[[Hashable], _Entry] = lru_cache(most)(lambda _: _Entry())

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        entry = self._entry(key)
        with entry.lock:
            if not entry.result:
                entry.result.append(compute())
        return cast(T, entry.result[0])

"""Work that runs ahead of whoever takes its results."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def run_ahead(pool: Executor, tasks: Iterable[Callable[[], T]], ahead: int) -> Iterator[T]:
    """The tasks' results, in order. The first `ahead` start at once, and one more for each result that is taken."""
    waiting = iter(tasks)
    under_way = deque(map(pool.submit, islice(waiting, ahead)))

    def results() -> Iterator[T]:
        while under_way:
            yield under_way.popleft().result()
            under_way.extend(map(pool.submit, islice(waiting, 1)))

    return results()

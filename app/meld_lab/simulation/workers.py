"""Spreads simulated games over the machine's cores. Each game follows from its number, so no word changes."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

import loky  # Unlike multiprocessing, it never runs `__main__` again, which under Streamlit is the open page.
import psutil

from meld_engine.errors import MeldError
from meld_lab.futures import run_ahead

T = TypeVar("T")
GAMES_A_TASK = 40
FEWEST_GAMES = 300
"""Fewer are played here, in less time than it takes to start a process."""
MOST_WORKERS = 6
"""Each takes some 130 MB."""
_TASKS_AHEAD = 30
"""How many results may wait for a caller that is busy."""
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"), "1")


def in_tasks(games: int) -> list[range]:
    """The games' numbers, in the portions that one worker plays at a time."""
    return [range(first, min(first + GAMES_A_TASK, games)) for first in range(0, games, GAMES_A_TASK)]


@contextmanager
def results_of(tasks: Sequence[Callable[[], T]], games: int) -> Iterator[Iterator[T]]:
    """The results, in order, of tasks that play this many games in all. Workers last as long as the block."""
    if games < FEWEST_GAMES:
        yield (task() for task in tasks)
        return
    workers = min(loky.cpu_count(), MOST_WORKERS)
    pool = loky.ProcessPoolExecutor(workers, initializer=_prepare, initargs=(os.getpid(),), env=_ONE_THREAD)
    try:
        yield run_ahead(pool, tasks, _TASKS_AHEAD)
    except loky.BrokenProcessPool as error:
        raise MeldError("A simulating process was stopped, perhaps for lack of memory. Try again.") from error
    finally:
        pool.shutdown(kill_workers=True)


def _prepare(parent: int) -> None:
    """A worker gives way to play and to whoever stores its games, leaves Ctrl+C to its parent, and ends with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)
    gc.set_threshold(100_000)
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)

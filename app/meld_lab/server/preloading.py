"""Works out the pages' first views ahead, after the start and after each change, while the app is idle."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING

from meld_lab.store.database import Store
from meld_lab.store.log import games_stored

if TYPE_CHECKING:
    from meld_lab.store.reader import Filters
    from meld_lab.ui.first_views import Step

_POLL_SECONDS = 0.02
_LEAST_QUIET, _MOST_QUIET = 0.02, 5.0
"""Seconds without a change before it begins. They double while changes keep cutting it short, as ratings do."""
_BROWSER_SECONDS = 0.3
"""After a page's script has ended, the browser needs the processor to draw it."""
_MOST_GAMES = 5_000
"""With more, a step could hold up an erasure, or the app's closing."""
_MODULES = (
    "scipy.special",
    "meld_lab.ui.first_views",
    "altair",
    "pandas",
    "meld_lab.ui.reports",
    "meld_lab.exchange.importing",
)


class Preloader:
    def __init__(self) -> None:
        self._importing = threading.Lock()
        self._drawing: list[None] = []
        self._drawn = math.inf
        """When the latest page will be on screen. Until there has been one, nobody is looking."""

    @contextmanager
    def page(self) -> Iterator[None]:
        """Around the drawing of a page, which goes first. It must not meet a library that is half imported."""
        with self._importing:
            self._drawing.append(None)
        try:
            yield
        finally:
            self._drawn = time.monotonic() + _BROWSER_SECONDS
            self._drawing.pop()

    def run(self, store: Store, stop: threading.Event) -> None:
        modules, done, quiet = list(_MODULES), -1, _LEAST_QUIET
        revision, since = -1, 0.0
        while not stop.wait(_POLL_SECONDS):
            if revision != store.data_revision:
                revision, since = store.data_revision, time.monotonic()
            if revision == done or time.monotonic() < since + quiet or self._busy(store):
                continue
            if modules:
                with self._importing, suppress(ImportError):  # Streamlit may come to do without pandas.
                    if not self._drawing:
                        import_module(modules.pop(0))
            elif self._preload(store, stop, revision):
                done, quiet = revision, _LEAST_QUIET
            else:
                quiet = min(2 * quiet, _MOST_QUIET)

    def _busy(self, store: Store) -> bool:
        return time.monotonic() < self._drawn or bool(self._drawing) or store.checkpoints.in_play()

    def _preload(self, store: Store, stop: threading.Event, revision: int) -> bool:
        """False if a change cut it short."""
        from meld_lab.ui.first_views import steps  # The app starts without it.

        for filters, step in steps(store):
            while self._busy(store) and not stop.wait(_POLL_SECONDS):
                pass
            try:
                if stop.is_set() or not _take(store, revision, filters, step):
                    return False
            except Exception:  # The page will meet the same failure, and report it.
                logging.getLogger(__name__).debug("A page could not be worked out ahead.", exc_info=True)
        return True


def _take(store: Store, revision: int, filters: "Filters", step: "Step") -> bool:
    """False if the data has changed. Its reader is gone when it returns, since an erasure waits for every reader."""
    from meld_lab.store.reader import Reader

    with store.bulk_work():  # It waits for an import or an erasure, and none begins unseen.
        if store.data_revision != revision:
            return False
        if not 0 < games_stored(store) <= _MOST_GAMES:
            return True
        reader = Reader.of(store, filters)
    with reader:
        step(reader)
    return True


PRELOADER = Preloader()

"""Shows on standard error that a long command is at work, and how far it has got."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from meld_lab import progress

QUIET_SECONDS = 1.5
"""With Python's own start, about two."""
_TERMINAL_SECONDS, _LOG_SECONDS = 0.2, 5


@contextmanager
def showing_progress(what: str) -> Iterator[None]:
    """A terminal gets one line that changes and is wiped at the end. A log gets a line now and then."""
    latest: list[object] = [what]
    finished, began = threading.Event(), time.monotonic()

    def show() -> None:
        terminal, width, pause = sys.stderr.isatty(), 0, QUIET_SECONDS
        while not finished.wait(pause):
            line = f"{latest[0]} ({time.monotonic() - began:.0f} s)"
            click.echo(f"\r{line:{width}}" if terminal else line, nl=not terminal, err=True)
            width, pause = len(line), _TERMINAL_SECONDS if terminal else _LOG_SECONDS
        if terminal and width:
            click.echo(f"\r{'':{width}}\r", nl=False, err=True)

    def hear(heard: progress.Tally) -> None:
        latest[0] = what if heard.done == heard.total else heard

    shower = threading.Thread(target=show, daemon=True)
    shower.start()
    try:
        with progress.listening(hear):
            yield
    finally:
        finished.set()
        shower.join()

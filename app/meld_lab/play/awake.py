"""Keeps the laptop and its screen awake while phones depend on it."""

import logging
import threading
from collections.abc import Callable

CHECK_SECONDS = 1.0


def keep_awake(wanted: Callable[[], bool], stop: threading.Event) -> None:
    """Run until `stop` is set. Where the system offers no way, the laptop may sleep, which only pauses a game."""
    while not stop.wait(CHECK_SECONDS):
        if wanted():
            try:
                from wakepy import keep

                with keep.presenting(on_fail="pass"):
                    while wanted() and not stop.wait(CHECK_SECONDS):
                        pass
            except Exception as error:
                logging.getLogger(__name__).debug("Cannot keep the laptop awake: %s", error)
                return

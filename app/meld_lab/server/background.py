"""What the app does for its database in the background."""

import gc
import threading
from contextlib import suppress

from meld_engine.errors import MeldError
from meld_lab.store import backups, jobs, roster, snapshot
from meld_lab.store.database import Store

_WATCH_SECONDS = 0.25
_NEW_OBJECTS = 10_000
"""Between two garbage collections: seldom enough for long work, yet each is short."""


def job_table() -> list[jobs.Job]:
    """All that a command or a notebook may hand to the app. Importing these at the start would slow it by a third."""
    from meld_lab.decisions.rulebook.editions import ship
    from meld_lab.exchange.importing import import_file
    from meld_lab.simulation.batches import add_part
    from meld_lab.store.editions import name_the_game
    from meld_lab.store.imports import undo_import
    from meld_lab.store.word_lists import stored_words

    return [backups.back_up, import_file, undo_import, add_part, snapshot.publish, stored_words, ship, name_the_game]


def start(store: Store, stop: threading.Event) -> None:
    threading.Thread(target=_make_first_query, args=(store,), daemon=True).start()
    threading.Thread(target=jobs.serve, args=(store, job_table, stop), daemon=True).start()
    threading.Thread(target=backups.keep_backups, args=(store, stop), daemon=True).start()
    threading.Thread(target=keep_files, args=(store, stop), daemon=True).start()
    threading.Thread(target=pace_collections, args=(store, stop), daemon=True).start()


def pace_collections(store: Store, stop: threading.Event) -> None:
    """A full garbage collection stops every thread, during a large import for up to a second. None is made in play."""
    while not stop.wait(_WATCH_SECONDS):
        gc.set_threshold(_NEW_OBJECTS, 10, 1_000_000 if store.checkpoints.in_play() else 10)


def _make_first_query(store: Store) -> None:
    """SQLModel's first is slow, and the server is idle while a browser reads Streamlit's scripts."""
    with suppress(MeldError), store.bulk_work():  # Closing waits for it. A page will report any failure.
        roster.playtests(store)


def keep_files(store: Store, stop: threading.Event) -> None:
    """Keep the database file complete, and notice its loss between writes, so that a kill loses nothing either."""
    loaded = None
    while not stop.wait(_WATCH_SECONDS):
        with suppress(MeldError):  # `store.warning`, or the next write, says so.
            store.check_files()
            store.checkpoint()
            if loaded != store.openings:
                loaded = store.openings
                store.load()

"""What the app does for its database in the background."""

import threading
from contextlib import suppress

from meld_engine.errors import MeldError
from meld_lab.store import backups, jobs, roster, snapshot
from meld_lab.store.database import Store

_WATCH_SECONDS = 0.25


def job_table() -> list[jobs.Job]:
    """All that a command or a notebook may hand to the app. Importing these at the start would slow it by a third."""
    from meld_lab.exchange.importing import import_file
    from meld_lab.simulation.batches import add_part
    from meld_lab.store.imports import undo_import
    from meld_lab.store.word_lists import stored_words

    return [backups.back_up, import_file, undo_import, add_part, snapshot.publish, stored_words]


def start(store: Store, stop: threading.Event) -> None:
    threading.Thread(target=_make_first_query, args=(store,), daemon=True).start()
    threading.Thread(target=jobs.serve, args=(store, job_table, stop), daemon=True).start()
    threading.Thread(target=backups.keep_backups, args=(store, stop), daemon=True).start()
    threading.Thread(target=_watch_files, args=(store, stop), daemon=True).start()


def _make_first_query(store: Store) -> None:
    """SQLModel's first is slow, and the server is idle while a browser reads Streamlit's scripts."""
    with suppress(MeldError), store.bulk_work():  # Closing waits for it. A page will report any failure.
        roster.playtests(store)


def _watch_files(store: Store, stop: threading.Event) -> None:
    """Every write checks them too. This covers the time between writes, so that a kill loses nothing either."""
    while not stop.wait(_WATCH_SECONDS):
        with suppress(MeldError):  # `store.warning` says so.
            store.check_files()

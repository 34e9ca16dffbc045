"""Work on the database from outside the app.

If the file is free, the job runs here. If the app holds it, the job is left in a folder beside the file, and the app
runs it in a background thread and leaves the answer there.
"""

import json
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from meld_engine.errors import MeldError
from meld_lab.store.connection import DatabaseBusy, storage_errors
from meld_lab.store.database import Store
from meld_lab.store.files import atomic_write, delete_quietly, retry_if_locked
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.snapshot import open_snapshot, publish

Job = Callable[..., Any]
"""Called as job(store, **arguments), and known by its name. Arguments and result are JSON; paths are absolute."""
_POLL_SECONDS = 0.05
_BUSY_SECONDS = 15


def run(database: Path, job: Job, **arguments: object) -> Any:
    """The job's result, whoever holds the database."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            store = Store(database)
        except DatabaseBusy:
            if answer := _hand_over(database, job, arguments):
                if "error" in answer:
                    raise MeldError(answer["error"]) from None
                return answer["result"]
            if time.monotonic() > deadline:
                raise
        else:
            with store:
                return _perform(store, job, arguments)


@contextmanager
def reading(database: Path, filters: Filters) -> Iterator[Reader]:
    """A reader of everything committed so far. It reads a snapshot, so it never keeps the app from the database."""
    with ExitStack() as stack:
        if not database.exists():  # It holds no games, and reading is no reason to make one.
            database = Path(stack.enter_context(TemporaryDirectory(prefix="meld-"))) / "empty.duckdb"
        yield stack.enter_context(Reader(open_snapshot(run(database, publish)), filters))


def serve(store: Store, job_table: Callable[[], list[Job]], stop: threading.Event) -> None:
    """Run the jobs that other processes hand over, until `stop` is set."""
    inbox = _inbox(store.path)
    for file in inbox.glob("*"):  # A job left by a command that was killed must not run days later.
        with suppress(OSError):
            if file.suffix == ".taken" or file.stat().st_mtime < time.time() - _BUSY_SECONDS:
                file.unlink()
    while not stop.wait(_POLL_SECONDS):
        for request in inbox.glob("*.request"):
            with suppress(OSError):  # Its sender has withdrawn it, or cannot be answered.
                taken = request.rename(request.with_suffix(".taken"))
                threading.Thread(target=_answer, args=(store, job_table, taken), name="meld-job", daemon=True).start()


def _answer(store: Store, job_table: Callable[[], list[Job]], taken: Path) -> None:
    try:
        request = _read(taken)
        job = {job.__name__: job for job in job_table()}[request["job"]]
        answer = {"result": _perform(store, job, request["arguments"])}
    except MeldError as error:
        answer = {"error": str(error)}
    except Exception as error:
        logging.getLogger(__name__).exception("A job failed")
        answer = {"error": f"The running app could not do that: {error}"}
    with suppress(OSError):
        _leave(taken.with_suffix(".answer"), answer)
    delete_quietly(taken)


def _perform(store: Store, job: Job, arguments: dict[str, Any]) -> Any:
    with storage_errors(store.path):
        return job(store, **arguments)


def _hand_over(database: Path, job: Job, arguments: dict[str, object]) -> dict[str, Any] | None:
    """The app's answer, or None if nobody took the job: the holder may be another command, soon done."""
    request = _inbox(database) / f"{uuid4().hex}.request"
    taken, answer = request.with_suffix(".taken"), request.with_suffix(".answer")
    try:
        request.parent.mkdir(exist_ok=True)
        _leave(request, {"job": job.__name__, "arguments": arguments})
    except OSError as error:
        raise MeldError(f"Cannot hand work to the running app through {request.parent}: {error.strerror}.") from error
    began = checked = time.monotonic()
    try:
        while not answer.exists():
            time.sleep(_POLL_SECONDS / 2)
            if time.monotonic() > began + 0.5:
                with suppress(OSError):  # The app has taken it, or is just then doing so.
                    request.unlink()
                    return None
            if time.monotonic() > checked + 2:
                checked = time.monotonic()
                if (not taken.exists() or _is_free(database)) and not answer.exists():
                    raise MeldError("The app stopped before it had answered. Run the command again.")
        return _read(answer)
    finally:
        delete_quietly(request, answer)


def _is_free(database: Path) -> bool:
    try:
        Store(database).close()
    except DatabaseBusy:
        return False
    return True


def _inbox(database: Path) -> Path:
    return database.with_name(database.name + ".inbox")


def _leave(file: Path, message: object) -> None:
    with atomic_write(file) as partial:
        partial.write_text(json.dumps(message), encoding="utf-8")


def _read(file: Path) -> dict[str, Any]:
    return dict(json.loads(retry_if_locked(file.read_bytes)))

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
from contextvars import ContextVar
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import duckdb

from meld_engine.errors import MeldError
from meld_lab.store.connection import DatabaseBusy, inbox_folder, snapshot_folder, storage_errors
from meld_lab.store.database import BulkTransaction, Store
from meld_lab.store.files import atomic_write, delete_quietly, retry_if_locked
from meld_lab.store.masking import mask_for
from meld_lab.store.reader import Filters, Reader
from meld_lab.store.snapshot import open_snapshot, publish
from meld_lab.store.state import StateKey

Job = Callable[..., Any]
"""Called as job(store, **arguments), and known by its name. Arguments and result are JSON; paths are absolute."""
_POLL_SECONDS = 0.05
_OFFER_SECONDS = 0.5
_OFFERS = 30
"""How long, and how often, a job is offered to whoever holds the database."""
_CHECK_SECONDS = 2
"""How often a waiting command checks that the app is still there."""
_RESULTS, _RESULTS_KEPT = StateKey("job_results", list[tuple[str, object]], []), 10
_running: ContextVar[str | None] = ContextVar("running", default=None)
"""The id of the job that this thread is doing."""


def run(database: Path, job: Job, **arguments: object) -> Any:
    """The job's result, whoever holds the database. If the app stops in the middle of it, it is finished here."""
    job_id = uuid4().hex
    for _ in range(_OFFERS):
        try:
            store = Store(database)
        except DatabaseBusy as error:
            busy = error
            if answer := _hand_over(database, job, job_id, arguments):
                if "error" in answer:
                    raise MeldError(answer["error"]) from None
                return answer["result"]
        else:
            with store:
                return _perform(store, job, job_id, arguments)
    raise busy


def record_result(tx: BulkTransaction, result: object) -> None:
    """For a job that must not be done twice: call it in the transaction that does the work.

    `result` stands in for the answer if the app stops before giving one. It is stored, so it must hold no names.
    """
    if job_id := _running.get():
        _RESULTS.write(tx.duck, [*_RESULTS.read(tx.duck), (job_id, result)][-_RESULTS_KEPT:])


@contextmanager
def reading(database: Path, filters: Filters) -> Iterator[Reader]:
    """A reader of everything committed so far. It reads a snapshot, so it never keeps the app from the database."""
    with ExitStack() as stack:
        if not database.exists():  # It holds no games, and reading is no reason to make one.
            database = Path(stack.enter_context(TemporaryDirectory(prefix="meld-"))) / "empty.duckdb"
        files = run(database, publish)
        try:
            snapshot = open_snapshot(files)
            yield stack.enter_context(Reader(snapshot, filters, mask_for(snapshot)))
        except Exception as error:
            gone = not all(Path(file).exists() for paths in files.values() for file in paths)
            if gone or (isinstance(error, duckdb.IOException) and snapshot_folder(database).name in str(error)):
                raise MeldError(
                    "A name was erased, or games were taken back, while this was being read. Read it again."
                ) from None
            raise


def serve(store: Store, job_table: Callable[[], list[Job]], stop: threading.Event) -> None:
    """Run the jobs that other processes hand over, until `stop` is set."""
    # A job left by a command that was killed must not run days later. One that is alive offers its job again.
    delete_quietly(*inbox_folder(store.path).glob("*"))
    while not stop.wait(_POLL_SECONDS):
        for request in inbox_folder(store.path).glob("*.request"):
            with suppress(OSError):  # Its sender has withdrawn it, or cannot be answered.
                taken = request.rename(request.with_suffix(".taken"))
                threading.Thread(target=_answer, args=(store, job_table, taken), name="meld-job", daemon=True).start()


def _answer(store: Store, job_table: Callable[[], list[Job]], taken: Path) -> None:
    try:
        request = _read(taken)
        job = {job.__name__: job for job in job_table()}[request["job"]]
        answer = {"result": _perform(store, job, taken.stem, request["arguments"])}
    except MeldError as error:
        answer = {"error": str(error)}
    except Exception as error:
        logging.getLogger(__name__).exception("A job failed")
        answer = {"error": f"The running app could not do that: {error}"}
    if "result" in answer or not store.closed:  # Otherwise the app is stopping, and the command takes over.
        with suppress(OSError):
            _write(taken.with_suffix(".answer"), answer)
    delete_quietly(taken)


def _perform(store: Store, job: Job, job_id: str, arguments: dict[str, Any]) -> Any:
    token = _running.set(job_id)
    try:
        with storage_errors(store.path):
            results = dict(store.get(_RESULTS))
            return results[job_id] if job_id in results else job(store, **arguments)
    finally:
        _running.reset(token)


def _hand_over(database: Path, job: Job, job_id: str, arguments: dict[str, object]) -> dict[str, Any] | None:
    """The app's answer. None if it stopped, or if nobody took the job: the holder may be another command, soon done."""
    request = inbox_folder(database) / f"{job_id}.request"
    taken, answer = request.with_suffix(".taken"), request.with_suffix(".answer")
    try:
        request.parent.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):  # An app that starts just now empties the folder.
            _write(request, {"job": job.__name__, "arguments": arguments})
    except OSError as error:
        raise MeldError(f"Cannot hand work to the running app through {request.parent}: {error.strerror}.") from error
    began = checked = time.monotonic()
    try:
        while not answer.exists():
            time.sleep(_POLL_SECONDS / 2)
            if time.monotonic() > began + _OFFER_SECONDS:
                with suppress(OSError):  # The app has taken it, or is just then doing so.
                    request.unlink()
                    return None
            if time.monotonic() > checked + _CHECK_SECONDS:
                checked = time.monotonic()
                if (not taken.exists() or _is_free(database)) and not answer.exists():
                    return None
        return _read(answer)
    except FileNotFoundError:  # An erasure has deleted the answer.
        return None
    finally:
        delete_quietly(request, taken, answer)


def _is_free(database: Path) -> bool:
    try:
        Store(database).close()
    except DatabaseBusy:
        return False
    return True


def _write(file: Path, message: object) -> None:
    with atomic_write(file) as partial:
        partial.write_text(json.dumps(message), encoding="utf-8")


def _read(file: Path) -> dict[str, Any]:
    return dict(json.loads(retry_if_locked(file.read_bytes)))

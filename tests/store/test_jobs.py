"""A command or a notebook, when the app that works for it stops or erases a name."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest

from meld_engine.errors import MeldError
from meld_lab.exchange.importing import import_file
from meld_lab.server.background import job_table
from meld_lab.simulation.batches import add_part
from meld_lab.store import housekeeping, jobs
from meld_lab.store.backups import back_up
from meld_lab.store.bulk import as_frames
from meld_lab.store.connection import DatabaseBusy, inbox_folder
from meld_lab.store.database import Store
from meld_lab.store.imports import undo_import
from meld_lab.store.reader import EVERYTHING
from meld_lab.store.tables import Game
from tests.support.app import App, meld
from tests.support.exchange import TYPED
from tests.support.games import Table, enrolled


@pytest.fixture
def run_while_the_app_stops(database, monkeypatch):
    """The app takes the job, does it or not, and stops before it has answered."""

    def run(job, done=True, **arguments):
        app, stop = Store(database), threading.Event()

        def dying(store, **arguments):
            if done:
                job(store, **arguments)
            stop.set(), store.close()
            raise MeldError("The database was closed at that moment. Try again.")

        def another_process(path):
            if not app.closed:
                raise DatabaseBusy
            return Store(path)

        dying.__name__ = job.__name__
        monkeypatch.setattr(jobs, "Store", another_process)
        monkeypatch.setattr(jobs, "_CHECK_SECONDS", 0.05)
        threading.Thread(target=jobs.serve, args=(app, lambda: [dying], stop), daemon=True).start()
        assert job in job_table()
        return jobs.run(database, job, **arguments)

    return run


def count(database, table):
    with Store(database) as store, store.cursor() as cursor:
        return len(cursor.table(table))


@pytest.mark.parametrize("done", [True, False])
def test_simulated_games_are_stored_once(run_while_the_app_stops, database, tmp_path, done):
    games, events = as_frames([(Game(source="simulated"), Table("classic_pair", ["a", "b"]).events)])
    players = pl.DataFrame({"id": ["a", "b"], "name": ["A", "B"]})
    for name, frame in {"games": games, "events": events, "players": players}.items():
        frame.write_parquet(tmp_path / f"{name}.parquet")
    run_while_the_app_stops(add_part, done, folder=str(tmp_path), batch_id="batch", name="Points")
    assert (count(database, "games"), count(database, "events")) == (1, events.height)


def test_simulate_reports_its_games_as_stored_when_the_app_is_killed_over_them(database):
    with App(database) as app, ThreadPoolExecutor() as pool:
        command = pool.submit(meld, database, "simulate", "--mode", "points", "--players", 3, "--games", 5)
        while not list(inbox_folder(database).glob("*.taken")):
            assert not command.done(), command.result().stderr
            time.sleep(0.002)
        app.kill()
        result = command.result()
    assert result.returncode == 0 and "Stored 5 simulated games" in result.stderr and "again" not in result.stderr
    assert count(database, "games") == 5


def test_an_import_an_undo_and_a_backup_say_that_they_are_done(run_while_the_app_stops, database, tmp_path):
    for word in ("tea", "cake"):
        (file := tmp_path / f"{word}.csv").write_text(TYPED.replace("tea", word))
        outcome = run_while_the_app_stops(import_file, path=str(file), replace=False)
        assert outcome["summary"] == "1 new game"
    assert run_while_the_app_stops(undo_import) == "Took back the latest import."
    assert run_while_the_app_stops(back_up, out=(out := str(tmp_path / "usb.duckdb"))) == out
    assert count(database, "games") == 1
    assert outcome.keys() == jobs.run(database, import_file, path=str(file), preview=True, replace=False).keys()


def test_a_reader_that_an_erasure_overtakes_is_told_so(database):
    with Store(database) as store:
        (zebulon,) = enrolled(store, ["Zebulon"])
    with pytest.raises(MeldError, match=r"A name was erased.*Read it again"), jobs.reading(database, EVERYTHING) as old:
        with Store(database) as store:
            housekeeping.erase_player(store, zebulon)
        old.query("FROM players")
    with jobs.reading(database, EVERYTHING) as reader:
        assert reader.query("FROM players")["name"].item().startswith("Erased")

"""The database's files are replaced or deleted in the middle of play."""

import os
import random
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_engine.events import WordAccepted
from meld_lab.store import facts, log, roster
from meld_lab.store.backup_folder import backups
from meld_lab.store.connection import wal_path
from meld_lab.store.database import Store
from tests.play.test_kills import play_until_killed
from tests.support.app import App
from tests.support.games import Table, enrolled, stored
from tests.support.lab import Lab

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be replaced or deleted.")


def replace(*files):
    for file in files:
        shutil.copy(file, f"{file}.sync")
    for file in files:
        Path(f"{file}.sync").replace(file)


MISHAPS = {
    "both replaced": lambda database: replace(database, wal_path(database)),
    "database replaced": replace,
    "wal replaced": lambda database: replace(wal_path(database)),
    "database deleted": Path.unlink,
    "wal deleted": lambda database: wal_path(database).unlink(),
    "folder deleted": lambda database: shutil.rmtree(database.parent),
    "folder moved": lambda database: database.parent.rename(database.parent.with_name("moved")),
}


@pytest.fixture
def database(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    return tmp_path / "lab" / "lab.duckdb"


class Playing:
    def __init__(self, store):
        self.store, self.table = store, Table("classic_pair", enrolled(store, 2))
        self.game = stored(store, self.table)
        self.logged = len(self.table.events)

    def round(self):
        words = [f"{start}{'abcdefghijklmnopqrstuvwxyz'[self.logged // 4 % 26]}" for start in ("salt", "pepper")]
        events = self.table.do(c.Open(), c.Submit(0, words[0], 900), c.Submit(1, words[1], 700), c.Reveal())
        log.append(self.store, self.game.key, self.logged, events)
        self.logged += len(events)
        return self

    def assert_kept_in(self, database):
        with Store(database) as store:
            assert log.read_log(store, self.game.key) == self.table.events[: self.logged]


def as_a_kill_would_leave(database, folder):
    folder.mkdir()
    for file in filter(Path.exists, (database, wal_path(database))):
        shutil.copy(file, folder)
    return folder / database.name


@pytest.mark.parametrize("mishap", MISHAPS)
def test_play_goes_on_and_a_kill_afterwards_loses_nothing(store, database, tmp_path, caplog, mishap):
    playing = Playing(store).round()
    MISHAPS[mishap](database)
    playing.round().round()
    assert "replaced or deleted" in store.warning and "Nothing is lost" in store.warning
    assert caplog.messages == [store.warning] and store.path == database
    newest, *others = (backup.kind for backup in backups(database))
    assert newest == "rescued" and "rescued" not in others
    playing.assert_kept_in(as_a_kill_would_leave(database, tmp_path / "killed"))


def test_an_older_copy_that_arrives_just_before_the_app_stops_is_kept_aside(store, database, tmp_path):
    playing = Playing(store).round()
    older, then = as_a_kill_would_leave(database, tmp_path / "older"), playing.logged
    playing.round()
    older.replace(database), wal_path(older).replace(wal_path(database))
    store.close()
    playing.assert_kept_in(database)
    (found,) = (backup.path for backup in backups(database) if backup.kind == "before-restore")
    with Store(found) as kept:
        assert len(log.read_log(kept, playing.game.key)) == then and "among the backups" in store.warning


def test_checkpoints_and_rewrites_are_not_taken_for_a_loss(store):
    playing, stop = Playing(store), threading.Event()

    def watch():
        while not stop.wait(0.001):
            store.check_files()

    (watcher := threading.Thread(target=watch)).start()
    store.cursor().execute("SET checkpoint_threshold = '1KB'")
    for _ in range(12):
        playing.round()
    for _ in range(6):
        playing.round()
        store.checkpoints.due = True
        store.checkpoint()
    facts.refresh(store)
    store.rewrite()
    playing.round()
    stop.set(), watcher.join()
    assert store.warning == "" and backups(store.path) == []


def test_play_goes_on_in_the_backup_if_another_program_holds_the_new_file(store, database):
    playing = Playing(store).round()
    replace(database, wal_path(database))
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", hold, database], stdin=-1, stdout=-1) as other:
        other.stdout.readline()
        playing.round()
    store.close()
    assert store.path == backups(database)[0].path and f" restore {store.path} --db {database}" in store.warning
    playing.assert_kept_in(store.path)


def test_no_word_is_acknowledged_until_there_is_a_place_for_it(store, database, tmp_path):
    playing = Playing(store).round()
    shutil.rmtree(database.parent), database.parent.touch()  # As when a drive is pulled out.
    (home := tmp_path / "home").rmdir(), home.touch()
    with pytest.raises(MeldError, match="could not be saved anywhere"):
        playing.round()
    assert "will be lost if the app is closed" in store.warning
    home.unlink(), home.mkdir()
    store.close()
    assert home in store.path.parents and str(store.path) in store.warning
    playing.assert_kept_in(store.path)


def test_ctrl_c_just_after_the_files_are_replaced_under_the_real_app(database):
    def sync_then_ctrl_c():
        replace(database, wal_path(database))
        app.process.send_signal(signal.SIGINT)

    with Store(database) as store:
        game, acknowledged = Lab(store).start("triangles", 3), []
    with App(database) as app:
        interrupted = SimpleNamespace(port=app.port, process=SimpleNamespace(kill=sync_then_ctrl_c))
        play_until_killed(interrupted, random.Random(0), acknowledged)
        app.process.wait(60)
    assert "replaced or deleted" in app.output.read_text() and "Traceback" not in app.output.read_text()
    with Store(database) as store:
        assert acknowledged and set(acknowledged) <= {event.word for event in Lab(store).logged(game, WordAccepted)}


@pytest.mark.parametrize("source", ["an older copy", "another lab", "no database"])
def test_a_file_that_is_copied_over_the_open_one(database, tmp_path, source):
    other = tmp_path / "other.duckdb"
    with Store(database) as store:
        playing = Playing(store).round()
    if source == "an older copy":
        shutil.copy(database, other)
    elif source == "another lab":
        Store(other).close()
    else:
        other.write_text("hello")
    with Store(database) as playing.store:
        playing.round()
    with Store(database) as playing.store:
        playing.store.load()
        playing.round()
        enrolled(playing.store, ["Zed"])
        playing.store.checkpoint()
        playing.round()
        subprocess.run(["cp", other, database], check=True)
        playing.round().round()
        assert "Nothing is lost" in playing.store.warning and playing.store.path == database
        playing.assert_kept_in(as_a_kill_would_leave(database, tmp_path / "killed"))
        assert "Zed" in [each.name for each in roster.people(playing.store)]
    assert ("before-restore" in [each.kind for each in backups(database)]) == (source != "no database")


def test_an_overwritten_file_that_was_never_read_sends_the_user_to_the_backups(database):
    with Store(database) as store:
        Playing(store).round()
    with pytest.raises(MeldError, match=r"overwritten while in use.*meld restore"), Store(database) as store:
        database.write_text("hello")
        enrolled(store, ["Zed"])
    assert database.read_text() == "hello"

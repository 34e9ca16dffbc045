"""A copy of the database file, without its .wal, holds every finished game."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from meld_engine import commands as c
from meld_engine.errors import MeldError
from meld_lab.store import checkpoints, files, roster
from meld_lab.store.backup_folder import backups
from meld_lab.store.database import Store
from tests.support.app import App, meld
from tests.support.games import enrolled
from tests.support.lab import Lab

ENDED = "SELECT count(*) FROM events WHERE type = 'game_ended'"


def ended_in_a_copy(database):
    copy = database.with_name(f"copy-{time.monotonic_ns()}.duckdb")
    copying = "import shutil, sys; shutil.copy(*sys.argv[1:])"  # In this process it would drop DuckDB's lock.
    subprocess.run([sys.executable, "-S", "-c", copying, database, copy], check=True)
    with Store(copy) as store:
        return store.fetch(ENDED)[0][0]


def test_a_checkpoint_is_due_after_each_game_and_not_after_a_turn(store, database):
    lab = Lab(store)
    for played in (1, 2):
        game = lab.start("classic_pair", 2)
        store.checkpoint()
        game.do(c.Open(0))
        assert not store.checkpoints.due
        game.do(c.End())
        store.checkpoint()
        assert ended_in_a_copy(database) == played


def test_a_long_checkpoint_waits_until_no_game_is_in_play(store, database, monkeypatch):
    monkeypatch.setattr(checkpoints, "BRIEF_BYTES", 0)
    lab = Lab(store)
    first, second = (lab.start("classic_pair", 2) for _ in range(2))
    second.do(c.Open(0))
    store.fetch("CHECKPOINT")
    for game, copied in ((first, 0), (second, 2)):
        game.do(c.End())
        store.checkpoint()
        assert ended_in_a_copy(database) == copied


def test_a_checkpoint_gives_way_to_a_reader_and_is_tried_again(store, database):
    game = Lab(store).start("classic_pair", 2)
    with store.cursor() as reader:
        reader.execute("BEGIN; FROM playtests").fetchall()
        roster.rename_playtest(store, game.row.playtest_id, "Renamed")
        game.do(c.End())
        store.checkpoint()
    store.checkpoint()
    assert ended_in_a_copy(database) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="It copies an open file, and sends a signal.")
def test_the_app_completes_the_file_after_an_import_and_backs_up_on_stopping(database, tmp_path):
    (sheet := tmp_path / "games.csv").write_text("game_id,round,word1,word2\n1,1,sun,sun\n2,1,sea,sea\n")
    with App(database) as app:
        assert meld(database, "import", str(sheet)).returncode == 0
        deadline = time.monotonic() + 30
        time.sleep(1)
        while ended_in_a_copy(database) < 2:
            assert time.monotonic() < deadline
        app.process.send_signal(signal.SIGTERM)
        assert app.process.wait(60) == 0
    with Store(backups(database)[0].path) as saved:
        assert saved.fetch(ENDED) == [(2,)]


@pytest.mark.parametrize("written_meanwhile", [False, True])
def test_a_rewrite_waits_for_a_locked_file_but_never_replaces_newer_work(store, monkeypatch, written_meanwhile):
    enrolled(store, ["Ana"])
    replace, refused = Path.replace, []

    def locked_once(file, target):
        if target == store.path and not refused:
            refused.append(file)
            if written_meanwhile:
                with Store(target) as command:
                    enrolled(command, ["Bo"])
            raise PermissionError
        return replace(file, target)

    monkeypatch.setattr(files, "_RETRY_SECONDS", 30)
    monkeypatch.setattr(Path, "replace", locked_once)
    if written_meanwhile:
        with pytest.raises(MeldError, match="Nothing is lost"):
            store.rewrite()
    else:
        store.rewrite()
    assert refused and len(roster.people(store)) == 1 + written_meanwhile
    assert store.fetch("SELECT current_setting('fsync_mode')") == [("FULL",)]

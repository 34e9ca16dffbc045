import os
import subprocess
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb
import pytest

from meld_engine.errors import MeldError
from meld_lab.store import backups as module
from meld_lab.store import housekeeping
from meld_lab.store.backup_folder import backup_folder, backups
from meld_lab.store.backups import back_up, keep_backups, rotate
from meld_lab.store.database import Store
from meld_lab.store.replacing import windows_command
from meld_lab.store.restore import restore
from tests.support.exchange import all_tables, rows
from tests.support.games import enrolled, stored_random_game
from tests.support.pages import labelled, open_page, run


class Ticks(threading.Event):
    """Runs a step at each of the loop's waits, and then stops it."""

    def __init__(self, *steps):
        super().__init__()
        self.steps = list(steps)

    def wait(self, timeout=None):
        if not self.steps:
            return True
        self.steps.pop(0)()
        return False


def test_automatic_backups_follow_changes(store, database):
    counts = []

    def count():
        counts.append(len(backups(database)))

    def play():
        stored_random_game(store, "classic_pair", 1)

    keep_backups(store, Ticks(count, count, play, count, count, play, count))
    keep_backups(store, Ticks(count, count))
    assert counts == [0, 0, 1, 1, 2, 2, 2]


def test_a_failed_automatic_backup_is_reported_and_tried_again(store, database):
    stored_random_game(store, "classic_pair", 1)
    seen = []

    def mend():
        seen.append(module.failures[database])
        backup_folder(database).unlink()

    keep_backups(store, Ticks(backup_folder(database).touch, mend))
    assert "automatic backup failed" in seen[0]
    assert len(backups(database)) == 1 and database not in module.failures


def test_automatic_backups_outlive_any_failure(store, database, monkeypatch):
    def out_of_memory(*_):
        raise duckdb.OutOfMemoryException

    stored_random_game(store, "classic_pair", 1)
    keep_backups(store, Ticks(lambda: monkeypatch.setattr(module, "write_backup", out_of_memory), monkeypatch.undo))
    assert len(backups(database)) == 1


def test_rotation_keeps_the_newest_one_a_day_and_all_that_were_asked_for(database):
    backup_folder(database).mkdir()
    last = datetime(2026, 3, 30, 23, tzinfo=UTC)
    times = [last - timedelta(days=day, hours=hour) for day in range(20) for hour in range(10)]
    for time, kind in [*((time, "automatic") for time in times), (times[-1], "manual")]:
        (backup_folder(database) / f"{time:%Y%m%d-%H%M%S-%f}-{kind}.duckdb").touch()
    rotate(database)
    assert [backup.made_at for backup in backups(database)] == times[:6] + times[10:140:10] + times[-1:]


def test_restore_goes_back_and_keeps_what_it_replaces(store, database):
    stored_random_game(store, "elimination", 1)
    early, backup = all_tables(store), Path(back_up(store))
    stored_random_game(store, "classic_pair", 1)
    late = all_tables(store)
    store.cursor().execute("PRAGMA disable_checkpoint_on_shutdown")  # As after a crash.
    store.close()
    replaced = restore(database, backup)
    with Store(database) as restored:
        assert all_tables(restored) == early and restored.laptop == store.laptop
    restore(database, replaced)
    with Store(database) as restored:
        assert all_tables(restored) == late


def test_restore_replaces_a_damaged_database_but_never_with_a_damaged_backup(store, database, tmp_path):
    stored_random_game(store, "classic_pair", 1)
    backup = Path(back_up(store, str(tmp_path / "usb.duckdb")))
    with pytest.raises(MeldError, match="never replaces a file"):
        back_up(store, str(backup))
    store.close()
    sound = database.read_bytes()
    (tmp_path / "cut.duckdb").write_bytes(backup.read_bytes()[:300_000])
    for bad, message in ((tmp_path / "cut.duckdb", "damaged"), (tmp_path / "none", "no file"), (database, "itself")):
        with pytest.raises(MeldError, match=message):
            restore(database, bad)
    assert database.read_bytes() == sound
    database.write_bytes(b"ruined")
    assert restore(database, backup).read_bytes() == b"ruined"
    with Store(database) as restored:
        assert rows(restored, "SELECT count(*) FROM fact_games") == [(1,)]


def test_the_command_on_the_backups_tab_restores_the_backup_that_is_picked(tmp_path):
    database = tmp_path / "Jo's $HOME (2)" / "my lab.duckdb"
    with Store(database) as store:
        enrolled(store, ["Early"])
        early = Path(back_up(store))
        enrolled(store, ["Late"])
        back_up(store)
        page = open_page(store, "data", view="Backups")
        page = run(labelled(page.selectbox, "Backups, newest first").set_value(early))
        (command,) = (code.value for code in page.code)
    shell = ["powershell", "-Command"] if os.name == "nt" else ["/bin/sh", "-c"]
    subprocess.run([*shell, command], cwd=tmp_path, check=True)
    with Store(database) as restored:
        assert rows(restored, "SELECT name FROM players") == [("Early",)]


def test_the_restore_command_is_quoted_for_windows():
    assert windows_command(["meld", "--db", r"C:\Jo's lab\a"]) == r'''meld --db "C:\Jo's lab\a"'''
    assert windows_command(["meld", "--db", r"C:\Jo's $lab"]) == r"& meld --db 'C:\Jo''s $lab'"
    assert windows_command([r"C:\My lab\python.exe", "-m", "meld_lab"]) == r"& 'C:\My lab\python.exe' -m meld_lab"


def test_erasing_a_name_deletes_what_killed_commands_have_left(store, database, tmp_path, monkeypatch):
    (zebulon,) = enrolled(store, ["Zebulon"])
    backup, usb = Path(back_up(store)), tmp_path / "usb" / "copy.duckdb"
    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(module, "copy_database", lambda *_: exit())
        back_up(store, str(usb))
    endings = (".restored", ".restored.partial", ".restored.partial.wal", ".fresh", ".fresh.partial")
    left = [f"{database}{ending}" for ending in (*endings, ".inbox/1.answer", ".tmp/duckdb_temp_block-1.block")]
    left += [f"{backup}.fresh.partial", f"{backup.parent}/later.duckdb.partial", f"{usb}.partial"]
    for file in map(Path, left):
        file.parent.mkdir(exist_ok=True)
        file.write_text("Zebulon")
    (unrelated := Path(f"{database}.notes.partial")).touch()
    assert housekeeping.erase_player(store, zebulon) == []
    store.close()
    assert unrelated.exists()
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and b"Zebulon" in file.read_bytes()]

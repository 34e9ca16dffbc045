import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb
import pytest

from meld_engine.errors import MeldError
from meld_lab.store import backups as module
from meld_lab.store.backup_folder import backup_folder, backups
from meld_lab.store.backups import back_up, keep_backups, rotate
from meld_lab.store.database import Store
from meld_lab.store.restore import restore
from tests.support.exchange import all_tables, rows
from tests.support.games import stored_random_game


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

"""Windows refuses to rename or delete a file that another program has open. These tests make Linux refuse too."""

import os
import threading
from pathlib import Path

import pytest

from meld_lab.store import files, jobs, snapshot
from meld_lab.store.backups import back_up
from meld_lab.store.restore import restore
from tests.support.games import enrolled


def refuse(*_, **__):
    raise PermissionError(13, "Access is denied")


@pytest.fixture
def scanner(monkeypatch):
    """Every other rename is refused."""
    replace, held = Path.replace, set()

    def scanned(source, target):
        held.symmetric_difference_update({source})
        return refuse() if source in held else replace(source, target)

    monkeypatch.setattr(files, "_RETRY_SECONDS", 30)
    monkeypatch.setattr(Path, "replace", scanned)


def test_a_file_that_is_held_for_a_moment_is_waited_for(store, database, scanner):
    backup = Path(back_up(store))
    store.close()
    assert restore(database, backup).exists()
    assert all(Path(file).exists() for paths in jobs.run(database, snapshot.publish).values() for file in paths)


def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(tmp_path, monkeypatch):
    (target := tmp_path / "games.csv").write_bytes(b"earlier")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(PermissionError), files.atomic_write(target) as partial:
        partial.write_bytes(b"later")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


def test_an_old_snapshot_file_that_is_held_stays_until_it_is_free(store, monkeypatch):
    old = Path(snapshot.publish(store)["players"][0])
    os.utime(old, (0, 0))
    enrolled(store, 2)
    with monkeypatch.context() as held:
        held.setattr(Path, "unlink", refuse)
        snapshot.publish(store)
    assert old.exists()
    snapshot.publish(store)
    assert not old.exists()


def test_the_app_drops_jobs_that_nobody_waits_for(store, database):
    (inbox := database.with_name(f"{database.name}.inbox")).mkdir()
    for name in ("a.request", "b.taken", "c.answer"):
        (inbox / name).touch()
    (stop := threading.Event()).set()
    jobs.serve(store, list, stop)
    assert not list(inbox.iterdir())

import gc
import os

import pytest

from meld_lab.store.database import Store

os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # No test keeps this machine awake.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # These two save time, as in the `meld` command.
gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def _never_the_users_database(tmp_path, monkeypatch):
    monkeypatch.setenv("MELD_DB", str(tmp_path / "default.duckdb"))


@pytest.fixture(autouse=True)
def _no_progress_however_slow_the_machine(monkeypatch):
    monkeypatch.setattr("meld_lab.waiting.QUIET_SECONDS", 3600)


@pytest.fixture
def database(tmp_path):
    return tmp_path / "lab.duckdb"


@pytest.fixture
def store(database):
    """An open, empty database. Close it before another process is to hold the file."""
    with Store(database) as opened:
        yield opened


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With MELD_NO_SKIPS set, as in CI, a skipped test fails."""
    report = yield
    if report.skipped and os.environ.get("MELD_NO_SKIPS"):
        report.outcome = "failed"
    return report
